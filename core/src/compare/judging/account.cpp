#include "compare/judging/account.hpp"

#include "compare/shading/formula_search.hpp"

namespace raydial::compare {
namespace {

/// Of the pixels. An account that gets fewer right is not mended by leaving things out.
constexpr double hopeless_share = 0.2;
/// Of the pixels that are not black. Below the first, an account is too poor to speak of a bug in the shading at all,
/// and below the second to be sure of one.
constexpr double poor_share = 0.8, sure_share = 0.96;

double drawn_share(const Attempt& attempt) {
  const Imitation& imitation = attempt.imitation;
  return drawn_share_alike(imitation.ours, imitation.theirs, imitation.likeness);
}

bool is_choice(const Finding& finding) { return finding.kind == Finding::Kind::choice; }

bool has_specks(const Imitation& imitation) {
  return !imitation.noise && std::ranges::any_of(imitation.findings, [](const Finding& finding) {
    return is_named(finding, Cause::speckled);
  });
}

/// The causes of a formula that are no convention.
CauseSet suspect_causes() {
  CauseSet causes;
  for (const Hypothesis& row : shading_hypotheses()) {
    causes[static_cast<std::size_t>(row.cause)] = !row.name.empty() && row.kind != Finding::Kind::choice;
  }
  return causes;
}

SampleSets samples_of(const SearchContext& context, const Attempt& attempt) {
  return {context, attempt.camera.guess, *attempt.colors, attempt.imitation.lossy};
}

Attempt shaded_by(const SearchContext& context, Attempt attempt, const Formula& formula) {
  attempt.imitation =
      imitate_by_formula(context, attempt.camera.guess, formula, *attempt.colors, attempt.imitation.lossy);
  return attempt;
}

void make_doubt(Finding& finding) {
  if (finding.kind != Finding::Kind::bug) return;
  finding.kind = Finding::Kind::doubt;
  finding.words = "perhaps " + finding.words;
}

/// Fits the shading anew without one cause. Unless the cause does clearly better than that, its finding is a doubt.
void weigh_against_rival(const SearchContext& context, const Account& account, const SampleSets& sets, Cause cause,
                         Finding& finding) {
  constexpr double chance_lead = 4;    // In samples.
  constexpr double clear_lead = 0.25;  // Of the samples in which the two differ.
  constexpr double lead_per_unexplained = 4;
  constexpr double sliver_share = 0.002;
  const Imitation& imitation = account.attempt.imitation;
  const Formula& formula = imitation.formula;
  const CauseSet barred = (suspect_causes() & ~formula.causes()).set(static_cast<std::size_t>(cause));
  const Formula rival = formula_without(context, sets, formula, barred);
  const FormulaScorer scorer(context, sets.surfaces);
  Formula unrounded = rival;
  unrounded.pinned.reset();
  unrounded = scorer.fitted(unrounded, usual_steps).formula;
  const Support own = scorer.support(formula, unrounded, true);
  const double lead = own.right - scorer.support(unrounded, formula, true).right;

  // A cause that gains little more than it leaves may only stand in for the true one.
  const double unexplained =
      (1 - share_right(sets.surfaces, formula)) * static_cast<double>(sets.surfaces.theirs.size());
  if (!account.is_complete() && lead < lead_per_unexplained * unexplained) return make_doubt(finding);
  // One that shows only in a sliver of the picture may stand in for a shape's edge or cap.
  if (lead > std::max(chance_lead, clear_lead * own.changed) &&
      drawn_share(account.attempt) - drawn_share(shaded_by(context, account.attempt, rival)) > sliver_share) {
    return;
  }

  std::vector<Finding> instead = formula_findings(account.attempt.camera.guess.scene(), rival);
  // The rival may be the same bug by another road, as shadows that keep all of the light are.
  if (std::ranges::count(instead, finding.words, &Finding::words) > 0) return;
  std::erase_if(instead, [&](const Finding& other) {
    return std::ranges::count(imitation.findings, other.words, &Finding::words) > 0;
  });
  if (!std::ranges::all_of(instead, is_choice)) return;
  make_doubt(finding);
  if (!instead.empty()) {
    finding.hint = fmt::format("It fits as well that {}, which is no bug. If not: {}", listed(instead), finding.hint);
  }
}

void weigh_against_rivals(const SearchContext& context, const Account& account, std::vector<Finding>& findings) {
  std::optional<SampleSets> sets;
  for (const Hypothesis& row : shading_hypotheses()) {
    const auto finding = std::ranges::find(findings, row.name, &Finding::name);
    if (!account.attempt.imitation.formula.has(row.cause) || finding == findings.end() ||
        finding->kind != Finding::Kind::bug) {
      continue;
    }
    if (!sets) sets.emplace(samples_of(context, account.attempt));
    weigh_against_rival(context, account, *sets, row.cause, *finding);
  }
}

}  // namespace

Account::Account(const SearchContext& context, Attempt from)
    : attempt(std::move(from)),
      parts(find_parts(context, attempt.camera.guess, attempt.imitation)),
      flaws(find_flaws(context.engine(), parts, attempt.imitation)) {
  const bool is_hopeless = attempt.imitation.likeness.matching < hopeless_share;
  if (is_hopeless || has_specks(attempt.imitation) || std::ranges::count(flaws, true) == 0) return;
  Account lacking = *this;
  find_lacks(context, lacking);
  // Under a wrong camera, anything may seem to be missing.
  if (lacking.is_complete() || drawn_share(lacking.attempt) >= poor_share) *this = std::move(lacking);
}

std::vector<Part> Account::flawed_parts() const {
  std::vector<Part> flawed;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (flaws[i] && !parts[i].is_optional) flawed.push_back(parts[i]);
  }
  return flawed;
}

bool Account::is_complete() const {
  return attempt.imitation.likeness.matching >= matching_share && flawed_parts().empty();
}

Account best_account(const SearchContext& context, const Attempt& best, const std::function<Attempt()>& plain) {
  Account account(context, best);
  if (account.is_complete() || has_specks(best.imitation)) return account;
  // Something that is missing may have misled the search.
  if (Account simple(context, plain()); simple.is_complete()) return simple;
  const Formula& formula = best.imitation.formula;
  if ((formula.causes() & suspect_causes()).none() || best.moved_lamps) return account;
  if (Account bare(context, shaded_by(context, best, formula.without(suspect_causes()))); bare.is_complete()) {
    return bare;
  }
  Account innocent(context, shaded_by(context, best,
                                      formula_without(context, samples_of(context, best), formula, suspect_causes())));
  return innocent.is_complete() || drawn_share(account.attempt) < poor_share ? innocent : account;
}

std::vector<Finding> trusted_findings(const SearchContext& context, const Account& account) {
  constexpr double sure_outlines = 0.15;
  const Attempt& attempt = account.attempt;
  const bool is_complete = account.is_complete();
  const bool is_sure = is_complete || drawn_share(account.attempt) >= sure_share || has_specks(attempt.imitation);

  std::vector<Finding> all = camera_findings(context, attempt.camera.guess);
  // Outlines prove a view, but a surface that seems not to be hit may only be unlit.
  const bool needs_shading = attempt.camera.outlines > sure_outlines || cause_of(attempt.camera.guess.hit_rule);
  if (!is_sure && needs_shading) std::ranges::for_each(all, make_doubt);

  std::vector<Finding> shading = attempt.imitation.findings;
  // What is left over under a camera that was made to fit may be the camera's doing.
  const bool has_sure_camera = std::ranges::count(all, Finding::Kind::doubt, &Finding::kind) == 0;
  if (is_complete || (is_sure && has_sure_camera)) {
    weigh_against_rivals(context, account, shading);
  } else {
    std::ranges::for_each(shading, make_doubt);
  }
  std::ranges::copy(shading, std::back_inserter(all));

  // What is missing here and shows elsewhere was only misplaced.
  for (Finding lack : account.lacks) {
    if (!is_complete) make_doubt(lack);
    all.push_back(std::move(lack));
  }
  const auto is_highlight = [](const Finding& finding) { return is_named(finding, Cause::highlight); };
  if (is_complete && std::ranges::count(account.flaws, true) > 0 && std::ranges::none_of(all, is_highlight)) {
    all.push_back(finding_of(Cause::own_highlight));
  }
  return all;
}

}  // namespace raydial::compare
