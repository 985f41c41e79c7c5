package dev.orthant.rules;

import static dev.orthant.rules.TestModel.SALES;
import static dev.orthant.rules.TestModel.SCHEMA;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orthant.model.Dimension;
import org.junit.jupiter.api.Test;

class AddressesTest {
  private static final Dimension MONTH = SCHEMA.dimension("Month");
  private static final Value BROKEN = Value.error("broken");

  @Test
  void findsCubes() {
    assertThat(Addresses.cube(Value.NULL, SALES, SCHEMA)).isSameAs(SALES);
    assertThat(Addresses.cube(Value.of("RATES"), SALES, SCHEMA)).isSameAs(SCHEMA.cube("Rates"));
    assertThat(Addresses.cube(Value.of("#_Month"), SALES, SCHEMA).attributesOf()).contains(MONTH);
  }

  @Test
  void explainsAMissingCube() {
    assertThat(cubeError(Value.of("Rats")))
        .isEqualTo(Value.error("there is no cube 'Rats'. Did you mean 'Rates'?"));
    assertThat(cubeError(Value.of("#_Region")))
        .isEqualTo(Value.error("there is no cube '#_Region'"));
    assertThat(cubeError(Value.of(1)))
        .isEqualTo(Value.error("a cube is named by text, not by the number 1"));
    assertThat(cubeError(BROKEN)).isSameAs(BROKEN);
  }

  @Test
  void findsElementsInAnyCase() {
    assertThat(Addresses.element(Value.of("fEB"), MONTH)).isEqualTo(MONTH.id("Feb"));
  }

  @Test
  void explainsAMissingElement() {
    assertThat(elementError(Value.of("Jna")))
        .isEqualTo(Value.error("dimension Month has no element 'Jna'"));
    assertThat(elementError(Value.of(1)))
        .isEqualTo(
            Value.error("an element of dimension Month is named by text, not by the number 1"));
    assertThat(elementError(BROKEN)).isSameAs(BROKEN);
  }

  @Test
  void showsHowToGuardAStepBeyondTheFirstElement() {
    assertThat(elementError(Value.NULL).toString())
        .contains("guard it: IF(PALO.EPREV(\"\", \"Month\", !'Month') == \"\", NULL, ...)");
  }

  @Test
  void explainsAWrongNumberOfCoordinates() {
    assertThat(Addresses.arityError(SCHEMA.cube("Rates"), 3))
        .isEqualTo(
            Value.error(
                "a cell of cube Rates has 2 coordinates, [Kind, Month], but PALO.DATA was given 3"));
  }

  @Test
  void aCellTakesOnlyItsOwnType() {
    assertThat(Addresses.expect(Type.NUMBER, Value.of("a")))
        .isEqualTo(Value.error("a numeric cell cannot hold the text \"a\""));
    assertThat(Addresses.expect(Type.TEXT, Value.of(0)))
        .isEqualTo(Value.error("a string cell cannot hold the number 0"));
    assertThat(Addresses.expect(Type.NUMBER, Value.of(1))).isEqualTo(Value.of(1));
    assertThat(Addresses.expect(Type.TEXT, Value.NULL)).isSameAs(Value.NULL);
    assertThat(Addresses.expect(Type.TEXT, BROKEN)).isSameAs(BROKEN);
  }

  private static Value cubeError(Value name) {
    assertThat(Addresses.cube(name, SALES, SCHEMA)).isNull();
    return Addresses.cubeError(name, SCHEMA);
  }

  private static Value elementError(Value name) {
    assertThat(Addresses.element(name, MONTH)).isEqualTo(-1);
    return Addresses.elementError(name, MONTH);
  }
}
