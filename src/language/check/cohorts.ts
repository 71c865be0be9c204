// One cohort's characters: a lone one or a party's members, and the foes that the regime brings.
import type { MemberEntry, Scenario, SheetEntry } from '../../format/document.js';
import { LIMITS } from '../../format/limits.js';
import { refuse } from '../../format/problems.js';
import type { Text } from '../../format/source.js';
import type { CohortPlan, Role, Sheet } from '../cohort.js';
import { readExpression } from '../parse/read.js';
import type { Param, Program } from '../program.js';
import type { SingleCohort } from './each.js';
import { checkAs } from './expressions.js';
import type { Checker, Scope } from './scope.js';
import { BLANK_SHEET, type CohortSetting, type SheetChecker } from './sheets.js';
import { foesMet } from './foes.js';

export const TOO_MANY_CHARACTERS = `Up to ${LIMITS.company} characters can be in a run at once. Bring them in waves, or let one character stand for a squad.`;

/** A cohort before its metrics are planned, with the entries that give its params values of its own. */
export interface Cast extends Omit<CohortPlan, 'metrics' | 'ownParams' | 'setFigures' | 'checkCode'> {
  cohortSettings: Map<CohortSetting, Param>;
}

/** The names that code can use for members and foes. */
export function roleNamesOf({ population, foes }: Scenario): Checker['roles'] {
  const roles = new Map(
    foes.map(({ name }) => [name.text.normalize(), { isSingle: false, isMember: false }]),
  );
  for (const { name, count } of population.flatMap(({ members }) => members ?? [])) {
    const known = roles.get(name.text.normalize());
    roles.set(name.text.normalize(), { isSingle: !count || known?.isSingle === true, isMember: true });
  }
  return roles;
}

function checkCount(scope: Scope, { count }: MemberEntry): number | undefined {
  if (!count) return undefined;
  const value = scope.checker.fixed(checkAs(scope.asCohort(), readExpression(count), 'number'), '`count`');
  if (value < 0) refuse(`\`count\` cannot be negative, and this comes to ${value}.`, count.span);
  return value <= LIMITS.company ? value : refuse(TOO_MANY_CHARACTERS, count.span);
}

export function refuseIdleEach({ text, span }: Text): never {
  const message = `Every member has their own \`${text}\`, so \`each\` changes nothing.`;
  return refuse(message, span, `Remove \`${text}\` from the members whom it should vary.`);
}

function checkRole(
  scope: Scope,
  sheets: SheetChecker,
  own: SheetEntry,
  side: Role['side'],
  base: Sheet,
): Role {
  const sheet = sheets.check(own, own.name.text, base, new Map());
  for (const { state, span } of sheet.entries.filter(({ state }) => state.shared))
    scope.checker.problems.error(
      `\`${state.name}\` is shared, so no one character can set it.`,
      span,
      'Set it in the cohort, beside `members`.',
    );
  return { ...sheet, name: own.name.text.normalize(), about: own.about, span: own.name.span, side };
}

/** Gives a foe by name, which is checked when it is first asked for. */
export function foeChecker(scope: Scope, sheets: SheetChecker): (name: string) => Role {
  const roles = new Map<string, Role>();
  return (name) => {
    if (!roles.has(name))
      roles.set(name, checkRole(scope, sheets, sheets.foeCalled(name), 'foes', BLANK_SHEET));
    return roles.get(name)!;
  };
}

const forEachCharacter = (sheet: Sheet): Sheet => ({
  ...sheet,
  entries: sheet.entries.filter(({ state }) => !state.shared),
});

export function checkCohort(
  scope: Scope,
  sheets: SheetChecker,
  foeCalled: (name: string) => Role,
  program: Program,
  entry: SingleCohort,
): Cast {
  const cohortSettings = new Map<CohortSetting, Param>();
  const { about, each, name } = entry;
  const owner = each?.family ?? name.text;
  const outer = sheets.check(entry, owner, BLANK_SHEET, cohortSettings);
  const common = { ...outer, entries: outer.entries.filter(({ state }) => state.shared) };
  const inherited = forEachCharacter(outer);

  const members = entry.members?.map((member): Role => {
    if (scope.book.foes.some((foe) => foe.name.text === member.name.text))
      refuse(`\`${member.name.text}\` is the name of a foe too.`, member.name.span, 'Rename one of them.');
    // A member's own `like` stands in place of the party's.
    const base =
      outer.like && sheets.hasLike(member)
        ? forEachCharacter(sheets.check(sheets.withoutLike(entry), owner, BLANK_SHEET, new Map()))
        : inherited;
    return { ...checkRole(scope, sheets, member, 'party', base), count: checkCount(scope, member) };
  });
  for (const { target } of entry.entries.slice(0, each?.values.length ?? 0)) {
    const varied = inherited.entries.filter(({ span }) => span === target.span);
    if (varied.length > 0 && members?.every(({ entries }) => !entries.some((own) => varied.includes(own))))
      refuseIdleEach(target);
  }
  const party = members ?? [{ ...inherited, span: name.span, side: 'party' }];
  return {
    name: name.text,
    about,
    each,
    program,
    isParty: members !== undefined,
    common,
    members: party,
    ...foesMet(scope, { program, isParty: members !== undefined, common, members: party }, foeCalled),
    cohortSettings,
  };
}

/** Once its counts have the cohort's own params. */
export function requireSoundSize({ name, members }: Cast): void {
  const size = members.reduce((sum, { count = 1 }) => sum + count, 0);
  if (size === 0)
    refuse(
      `The party \`${name}\` has nobody in it.`,
      members[0].span,
      'Give at least one member a `count` above 0.',
    );
  if (size > LIMITS.company) refuse(TOO_MANY_CHARACTERS, members[members.length - 1].span);
}
