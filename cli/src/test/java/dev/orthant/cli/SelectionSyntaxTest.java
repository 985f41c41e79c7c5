package dev.orthant.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orthant.Selection;
import dev.orthant.model.CubeSchema;
import dev.orthant.model.Dimension;
import dev.orthant.model.OrthantException;
import dev.orthant.model.Schema;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SelectionSyntaxTest {
  private static final CubeSchema CUBE =
      Schema.EMPTY
          .withDimension(
              Dimension.builder("D")
                  .total("x", "a", "b")
                  .total("West (EU), old", "a,b", "it's")
                  .total("All", "x", "children(x)")
                  .build())
          .withDimension(Dimension.of("k=v", "p=q", "r"))
          .withCube("C", List.of("D", "k=v"))
          .cube("C");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          d = B , A                    | b/a
          D=children(All)              | x/children(x)
          D=LEAVES( all )              | a/b/children(x)
          D=it's,descendants(x),a      | it's/x/a/b
          D=a,b                        | a,b
          D="a","b"                    | a/b
          D=x,"a,b",'it''s'            | x/a,b/it's
          D=children(x)                | children(x)
          D=a,children(x)              | a/children(x)
          D=children("x")              | a/b
          D=children(West (EU), old),x | a,b/it's/x
          k=v                          | p=q/r
          k=v=p=q                      | p=q
          """)
  void selects(String text, String elements) {
    Selection selection = SelectionSyntax.parse(text, CUBE);
    Dimension dimension = CUBE.dimension(CUBE.axis(selection.dimension()));

    assertThat(
            Arrays.stream(selection.resolve(dimension))
                .mapToObj(dimension::elementName)
                .collect(Collectors.joining("/")))
        .isEqualTo(elements);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          Nope=a          | no dimension 'Nope'
          D=              | no element ''
          D=x,            | no element ''
          D=leaves(Alll)  | Did you mean 'All'?
          D=leaves(All    | no element 'leaves(All'
          D="All          | Did you mean 'All'?
          """)
  void refuses(String text, String cause) {
    assertThatThrownBy(() -> SelectionSyntax.parse(text, CUBE))
        .isInstanceOf(OrthantException.class)
        .hasMessageContaining(cause);
  }
}
