// One story of how the user's picture came to be, and how far it can be trusted.
#pragma once

#include "compare/imitation/attempt.hpp"
#include "compare/judging/parts.hpp"

namespace raydial::compare {

struct Account {
  /// Judges each part, and finds those that the picture lacks.
  Account(const SearchContext& context, Attempt from);

  /// Whether it leaves nothing unexplained.
  [[nodiscard]] bool is_complete() const;
  /// The parts that differ although the scene says how they must look.
  [[nodiscard]] std::vector<Part> flawed_parts() const;

  Attempt attempt;  ///< Its imitation lacks what the picture lacks.
  std::vector<Part> parts;
  std::vector<bool> flaws;     ///< Of each part.
  std::vector<Finding> lacks;  ///< Objects, shadows, highlights and reflections.
};

/// Draws the scene without each thing whose parts differ. Where that mends them, the picture lacks the thing.
void find_lacks(const SearchContext& context, Account& account);

/// Of the investigation's best attempt, the same with no bug in its shading, and the scene as it stands.
Account best_account(const SearchContext& context, const Attempt& best, const std::function<Attempt()>& plain);

/// The camera's first. A bug becomes a doubt unless the account explains the picture, and no innocent one does as well.
std::vector<Finding> trusted_findings(const SearchContext& context, const Account& account);

/// Sorts the pixels that still differ by object and by kind. `drawn` is the view that the findings' settings give.
std::vector<Leftover> find_leftovers(const SearchContext& context, const Account& account, const Projector& drawn);

}  // namespace raydial::compare
