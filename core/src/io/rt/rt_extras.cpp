#include "io/rt/rt_extras.hpp"

#include <algorithm>
#include <raydial/error.hpp>

#include "base/text.hpp"
#include "base/words.hpp"
#include "io/rt/rt_line.hpp"

namespace raydial::io {
namespace {

struct Spellings {
  std::string_view key;  ///< Of a material.
  std::string_view words;
  std::string_view key_above_one = {};  ///< For words that authors use both for a share and for something larger.
};

// In lower case, and without - and _.
constexpr std::array picture_words{
    Spellings{"texture",
              "texture textures texturemap tx tex txt txm txr text t x c img image xpm map uv uvmap colormap "
              "diffusemap albedo skybox texturexpm texturefile texturepath"},
    Spellings{"bump_map", "bump bumpmap bumpxpm bumptexture bumpfile bumppath bp bm bmp bum b height heightmap"},
    Spellings{"normal_map", "normal normals normalmap norm nmap nrm nm n"},
};
constexpr std::array number_words{
    Spellings{"ambient", "ambient amb ka"},
    Spellings{"diffuse", "diffuse diff kd"},
    Spellings{"specular", "specular spec spc ks"},
    Spellings{"specular", "s", "shininess"},
    Spellings{"shininess", "shininess shine shiny shin shi sheen exponent specularexponent ns"},
    Spellings{"reflection", "reflection reflective reflectivity reflectance reflect refl ref rf r mirror mir kr"},
    Spellings{"transmission", "transmission transparency transparent transp trans kt"},
    Spellings{"transmission", "refraction refractive refractivity refract refr glass", "ior"},
    Spellings{"ior", "ior refractiveindex refractionindex indexofrefraction idxrefr ri ni"},
};
constexpr std::string_view checker_words =
    "checker checkers checkered checkerboard checkboard check checked chess chessboard damier cb cd ch ck chk";
/// They only announce what follows.
constexpr std::string_view filler_words = "m mat material pat pattern solid none default";

std::string plain_spelling(std::string_view word) {
  std::string plain = lower_case(word);
  std::erase_if(plain, [](char c) { return c == '-' || c == '_'; });
  return plain;
}

bool is_among(std::string_view word, std::string_view words) {
  while (!words.empty()) {
    if (take_word(words) == word) return true;
  }
  return false;
}

const Spellings* look_up(std::span<const Spellings> table, std::string_view word) {
  const auto found = std::ranges::find_if(table, [&](const Spellings& row) { return is_among(word, row.words); });
  return found == table.end() ? nullptr : &*found;
}

bool names_a_picture(std::string_view word) {
  const std::size_t dot = word.rfind('.');
  return dot != std::string_view::npos &&
         is_among(lower_case(word.substr(dot + 1)), "xpm xpm42 png jpg jpeg bmp ppm pgm tga gif webp tif tiff hdr exr");
}

/// A word, or numbers with commas between them.
struct Token {
  std::string_view text;
  std::vector<double> numbers;
  bool attached = false;  ///< To the token before it, by a mark such as = or :.
};

std::vector<Token> tokens_of(std::string_view text) {
  constexpr std::string_view marks = ",=:;|(){}[]";
  std::vector<Token> tokens;
  char mark = 0;
  while (!(text = skip_blanks(text)).empty()) {
    if (marks.find(text[0]) != std::string_view::npos) {
      mark = text[0];
      text.remove_prefix(1);
      continue;
    }
    const std::size_t closing = text[0] == '"' ? text.find('"', 1) : std::string_view::npos;
    const std::string_view word =
        closing != std::string_view::npos ? text.substr(0, closing + 1) : up_to_blank_or(marks, text);
    text.remove_prefix(word.size());
    const auto number = parse_number(word);
    if (number && mark == ',' && !tokens.empty() && !tokens.back().numbers.empty()) {
      tokens.back().text = {tokens.back().text.data(), text.data()};
    } else {
      tokens.push_back({.text = without_quotes(word), .attached = mark != 0 && mark != ','});
    }
    if (number) tokens.back().numbers.push_back(*number);
    mark = 0;
  }
  return tokens;
}

class ExtrasReader {
 public:
  ExtrasReader(std::string_view text, std::span<const std::string> bare_meanings)
      : tokens_(tokens_of(text)), rest_(tokens_), bare_meanings_(bare_meanings) {}

  RtExtras read() {
    if (numbers_next() == 3 && rest_.front().attached) read_checker();
    while (!rest_.empty()) {
      const Token& token = take();
      if (!token.numbers.empty()) {
        read_bare_numbers(token);
      } else if (names_a_picture(token.text)) {
        read_bare_picture(token.text);
      } else if (!read_keyword(plain_spelling(token.text))) {
        pass_over(token);
      }
    }
    // A highlight's size, or an index of refraction, would show nothing alone.
    if (extras_.numbers.contains("shininess")) extras_.numbers.try_emplace("specular", 0.5);
    if (refracts_) extras_.numbers.try_emplace("transmission", 1);
    if (extras_.numbers.contains("transmission") && !refracts_) extras_.numbers.try_emplace("ior", 1);
    return std::move(extras_);
  }

 private:
  const Token& take() {
    const Token& token = rest_.front();
    rest_ = rest_.subspan(1);
    return token;
  }

  [[nodiscard]] std::size_t numbers_next() const { return rest_.empty() ? 0 : rest_.front().numbers.size(); }

  /// Takes a yes or a no, if one is next.
  std::optional<bool> take_answer() {
    const std::string word = rest_.empty() ? std::string() : lower_case(rest_.front().text);
    if (!is_among(word, "yes true on no false off")) return std::nullopt;
    take();
    return is_among(word, "yes true on");
  }

  /// An unknown word takes its values with it, so that they do not count as bare numbers.
  void pass_over(const Token& word) {
    extras_.not_understood.push_back(word.text);
    while (numbers_next() > 0 || (!rest_.empty() && rest_.front().attached && names_a_picture(rest_.front().text))) {
      take();
    }
  }

  bool read_keyword(const std::string& word) {
    if (const Spellings* row = look_up(picture_words, word); row && !rest_.empty()) {
      const std::string_view name = rest_.front().text;
      if (names_a_picture(name) || name.find('/') != std::string_view::npos) {
        set_picture(row->key, take().text);
        return true;
      }
      if (is_among(plain_spelling(name), checker_words)) return true;
    }
    if (const Spellings* row = look_up(number_words, word)) {
      const bool needs_no_number = is_among(word, "mirror glass transparent");
      if (numbers_next() != 1 && !needs_no_number) return false;
      set_number(*row, numbers_next() == 1 ? take().numbers[0] : take_answer().value_or(true) ? 1 : 0);
      return true;
    }
    if (is_among(word, checker_words)) {
      read_checker();
      return true;
    }
    return word.empty() || is_among(word, filler_words);
  }

  void set_number(const Spellings& row, double value) {
    const std::string_view key = value > 1 && !row.key_above_one.empty() ? row.key_above_one : row.key;
    extras_.numbers[key] = value;
    refracts_ = refracts_ || (row.key_above_one == "ior" && value > 0);
  }

  void set_picture(std::string_view key, std::string_view name) {
    if (!extras_.pictures.try_emplace(key, name).second) extras_.not_understood.push_back(name);
    while (numbers_next() > 0 && rest_.front().attached) extras_.not_understood.push_back(take().text);
  }

  void read_bare_picture(std::string_view name) {
    const std::string file = lower_case(name.substr(name.find_last_of("/\\") + 1));
    const auto says = [&](std::string_view word) { return file.find(word) != std::string::npos; };
    const bool is_relief = says("bump") || says("normal") || says("height") || extras_.pictures.contains("texture");
    set_picture(is_relief ? "bump_map" : "texture", name);
  }

  void read_checker() {
    bool wanted = take_answer().value_or(true);
    RtChecker checker;
    while (numbers_next() > 0) {
      const Token& token = take();
      if (token.numbers.size() == 3 && checker.colors.size() < 2) {
        checker.colors.emplace_back(token.numbers[0], token.numbers[1], token.numbers[2]);
        continue;
      }
      if (!checker.number) checker.number = token.numbers[0];
      // The size is often given for both directions, and then a turn of 0.
      if (!std::ranges::all_of(token.numbers, [&](double n) { return n == checker.number || n == 0; })) {
        extras_.not_understood.push_back(token.text);
      }
    }
    if (checker.number == 0) {
      wanted = wanted && !checker.colors.empty();
      checker.number.reset();
    }
    if (wanted) extras_.checker = std::move(checker);
  }

  void read_bare_numbers(const Token& token) {
    for (const double number : token.numbers) {
      if (bare_meanings_.empty()) {
        if (extras_.first_unexplained_number.empty()) extras_.first_unexplained_number = token.text;
        return;
      }
      const std::string& meaning = bare_meanings_.front();
      bare_meanings_ = bare_meanings_.subspan(1);
      if (const Spellings* row = look_up(number_words, meaning)) set_number(*row, number);
      if (is_among(meaning, checker_words) && number != 0) extras_.checker.emplace();
    }
  }

  std::vector<Token> tokens_;
  std::span<const Token> rest_;
  std::span<const std::string> bare_meanings_;
  RtExtras extras_;
  bool refracts_ = false;
};

}  // namespace

std::vector<std::string> bare_number_meanings(std::string_view setting) {
  std::vector<std::string> meanings;
  if (trim(setting).empty()) return meanings;
  for (const std::string_view typed : split(setting, ',')) {
    const std::string& word = meanings.emplace_back(plain_spelling(trim(typed)));
    if (word == "skip" || look_up(number_words, word) != nullptr || is_among(word, checker_words)) continue;
    std::vector<std::string_view> known;
    for (const Spellings& row : number_words) {
      if (row.key_above_one.empty()) known.push_back(row.key);
    }
    known.insert(known.end(), {"checker", "skip"});
    throw UsageError("rt.extras cannot name " + in_quotes(trim(typed)), {}, 0, suggest(word, known));
  }
  return meanings;
}

RtExtras read_extras(std::string_view text, std::span<const std::string> bare_meanings) {
  return ExtrasReader(text, bare_meanings).read();
}

bool starts_with_colors_of_its_own(std::string_view text) {
  const std::vector<Token> tokens = tokens_of(text);
  if (tokens.empty()) return false;
  const std::string word = plain_spelling(tokens[0].text);
  return names_a_picture(tokens[0].text) || is_among(word, checker_words) ||
         (is_among(word, picture_words[0].words) && tokens.size() > 1 && names_a_picture(tokens[1].text));
}

}  // namespace raydial::io
