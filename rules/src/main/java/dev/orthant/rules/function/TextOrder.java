package dev.orthant.rules.function;

import java.text.Normalizer;

/** The alphabetical order of text: the same in every locale, and without regard to case. */
final class TextOrder {
  private TextOrder() {}

  /** Compares the letters, and their accents only if the letters are the same. */
  static int compare(String left, String right) {
    String a = decomposeWithoutCase(left);
    String b = decomposeWithoutCase(right);
    int order = withoutAccents(a).compareTo(withoutAccents(b));
    return order != 0 ? order : a.compareTo(b);
  }

  private static String decomposeWithoutCase(String text) {
    return Normalizer.normalize(LetterCase.lower(LetterCase.upper(text)), Normalizer.Form.NFD);
  }

  private static String withoutAccents(String decomposed) {
    return Texts.keep(decomposed, c -> Character.getType(c) != Character.NON_SPACING_MARK);
  }
}
