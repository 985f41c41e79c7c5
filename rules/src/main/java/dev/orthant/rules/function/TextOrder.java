package dev.orthant.rules.function;

import dev.orthant.model.Names;
import java.text.Normalizer;

/** The alphabetical order of text: the same in every locale, and without regard to case. */
final class TextOrder {
  private TextOrder() {}

  /** Compares the letters, and their accents only if the letters are the same. */
  static int compare(String left, String right) {
    String a = Normalizer.normalize(Names.fold(left), Normalizer.Form.NFD);
    String b = Normalizer.normalize(Names.fold(right), Normalizer.Form.NFD);
    int order = withoutAccents(a).compareTo(withoutAccents(b));
    return order != 0 ? order : a.compareTo(b);
  }

  private static String withoutAccents(String decomposed) {
    return Texts.keep(decomposed, c -> Character.getType(c) != Character.NON_SPACING_MARK);
  }
}
