package dev.orthant.rules.compile;

import dev.orthant.model.CubeSchema;
import dev.orthant.model.Dimension;
import dev.orthant.model.ElementMapping;
import dev.orthant.model.Names;
import dev.orthant.model.OrthantException;
import dev.orthant.model.SchemaMapping;
import dev.orthant.rules.Rule;
import dev.orthant.rules.RuleException;
import dev.orthant.rules.bind.Mention;
import dev.orthant.rules.bind.RuleBinder;
import dev.orthant.rules.parse.Parser;
import dev.orthant.rules.parse.SourceText;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Takes rules to another version of their schema. A rule's text is rewritten so that it names the
 * same elements as before, and so the text alone is enough to compile the rule again.
 */
public final class RuleMigration {
  private final SchemaMapping mapping;

  public RuleMigration(SchemaMapping mapping) {
    this.mapping = mapping;
  }

  /**
   * Returns the rule for the other version of its cube, which must exist.
   *
   * @throws OrthantException if the rule names something that is gone
   */
  public Rule migrate(Rule rule) {
    CubeSchema cube = mapping.cube(rule.cube()).orElseThrow();
    StringBuilder text = new StringBuilder();
    int copied = 0;
    for (Mention mention : mentions(rule)) {
      if (mention instanceof Mention.Element element) {
        text.append(rule.text(), copied, element.name().span().start());
        text.append(respell(element, rule, cube));
        copied = element.name().span().end();
      }
    }
    text.append(rule.text(), copied, rule.text().length());
    try {
      Rule migrated = RuleCompiler.restore(text.toString(), rule.origin(), cube, mapping.to());
      return cube.equals(rule.cube()) && migrated.text().equals(rule.text()) ? rule : migrated;
    } catch (RuleException e) {
      throw refusal(rule, "would no longer be valid (" + e.diagnostic().message() + ")");
    }
  }

  /** Refuses if a cube that is only now added is one that the rule addresses wrongly. */
  public void checkNewCubes(Rule rule) {
    String text = Names.fold(rule.text());
    List<CubeSchema> cubes = mapping.to().cubes();
    if (cubes.subList(mapping.from().cubes().size(), cubes.size()).stream()
        .anyMatch(cube -> text.contains(quote(Names.fold(cube.name()), "\"")))) {
      migrate(rule);
    }
  }

  /** Returns the rule's strings that are not known to name an element, and so stay as they are. */
  public List<String> otherStrings(Rule rule) {
    return mentions(rule).stream()
        .filter(Mention.Text.class::isInstance)
        .map(mention -> mention.name().text())
        .toList();
  }

  private List<Mention> mentions(Rule rule) {
    SourceText source = new SourceText(rule.origin(), rule.text());
    return new RuleBinder(source, rule.cube(), mapping.from())
        .mentions(new Parser(source).onlyRule());
  }

  private String respell(Mention.Element mention, Rule rule, CubeSchema cube) {
    Dimension dimension = mention.dimension();
    ElementMapping elements = mapping.elements(dimension);
    String oldName = dimension.elementName(mention.id());
    int id = elements.id(mention.id());
    if (id < 0) {
      throw refusal(
          rule, "names '" + oldName + "' of dimension " + dimension + ", which would be gone");
    }
    String newName = elements.to().elementName(id);
    String name = newName.equals(oldName) ? mention.name().text() : newName;
    if (name.contains("\r")) {
      throw refusal(rule, "cannot spell a name with a carriage return");
    }
    if (mention.form() == Mention.Form.STRING) {
      return quote(name, "\"");
    }
    boolean qualify =
        mention.form() == Mention.Form.BARE && arrives(oldName, newName, rule.cube(), cube);
    return (qualify ? quote(dimension.name(), "'") + ":" : "") + quote(name, "'");
  }

  /** Whether a dimension that could not take a bare name now can. */
  private static boolean arrives(
      String oldName, String newName, CubeSchema before, CubeSchema after) {
    return IntStream.range(0, after.axes())
        .anyMatch(
            axis ->
                after.dimension(axis).find(newName) >= 0
                    && before.dimension(axis).find(oldName) < 0);
  }

  private static String quote(String name, String mark) {
    return mark + name.replace(mark, mark + mark) + mark;
  }

  private static OrthantException refusal(Rule rule, String fault) {
    return new OrthantException(
        OrthantException.Code.INVALID_MODEL,
        "a rule of cube %s %s. Change or remove the rule first:\n".formatted(rule.cube(), fault)
            + rule);
  }
}
