package dev.orthant.jmh;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An in-memory DuckDB database that runs the named sections of SQL scripts. */
final class DuckDb implements AutoCloseable {
  private static final Pattern SECTION =
      Pattern.compile(
          "^-- name: (\\w+)$(.*?)(?=^-- name:|\\z)", Pattern.MULTILINE | Pattern.DOTALL);

  private final Map<String, String> sections = new HashMap<>();
  private final Connection connection;

  /** The scripts are resources of this package, whose {@code {placeholders}} are given values. */
  DuckDb(Map<String, String> placeholders, int threads, String... scripts)
      throws IOException, SQLException {
    for (String script : scripts) {
      String sql = resource(script);
      for (Map.Entry<String, String> each : placeholders.entrySet()) {
        sql = sql.replace("{" + each.getKey() + "}", each.getValue().replace("'", "''"));
      }
      for (Matcher section = SECTION.matcher(sql); section.find(); ) {
        sections.put(section.group(1), section.group(2));
      }
    }
    Properties settings = new Properties();
    settings.setProperty("threads", Integer.toString(threads));
    settings.setProperty("autoinstall_known_extensions", "false");
    connection = DriverManager.getConnection("jdbc:duckdb:", settings);
  }

  void execute(String section) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql(section));
    }
  }

  PreparedStatement prepare(String section) throws SQLException {
    return connection.prepareStatement(sql(section));
  }

  private String sql(String section) {
    return requireNonNull(sections.get(section), () -> "no script has a section named " + section);
  }

  private static String resource(String name) throws IOException {
    try (InputStream in = requireNonNull(DuckDb.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
