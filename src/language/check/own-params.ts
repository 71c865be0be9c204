// Params that a cohort, a member or a foe has their own value for, and whom each value reaches.
//
// A param can shape a program, as the end of a range or the length of a phase. So a cohort with values of its own is
// checked again with them in force, and a param that differs within one run is never taken for a constant.
import type { Setting } from '../../format/document.js';
import { refuse, type Problems } from '../../format/problems.js';
import type { Span } from '../../format/source.js';
import type { Role, Sheet } from '../cohort.js';
import type { Param, TypedExpression } from '../program.js';
import { readersOf } from '../readers.js';
import { textAt } from '../syntax.js';
import { nodesIn } from '../walk.js';
import type { ParamChanges } from './books.js';
import { refuseIdleEach, type Cast } from './cohorts.js';
import type { Checker } from './scope.js';
import type { SettingReach } from './values.js';

const shortName = ({ name }: Param): string => name.slice(name.indexOf('.') + 1);

/** `each` would give rows that differ for the party alone, or for the foes too: the designer must say which. */
function refuseAmbiguousEach(param: Param, foe: Role, { target }: Setting): never {
  const name = shortName(param);
  const usual = param.per.length === 0 ? textAt(param.values[0].span) : '...';
  return refuse(
    `\`each\` varies \`${name}\` for the party, but the foe \`${foe.name}\` reads it too.`,
    target.span,
    `To vary it for the foes too, declare \`${name}: { default: ${usual}, shared: true }\`. ` +
      `To keep theirs as it is, give them their own, \`${foe.name}: { ${name}: ${usual} }\`, or declare it with \`shared: false\`.`,
  );
}

const isVaried = ({ each }: Cast, { target }: Setting): boolean =>
  each?.values.some(({ name }) => name === target.text) ?? false;

/** Whom each of the cohort's own values reaches. */
function reachesOf(cast: Cast): Map<Setting, SettingReach> {
  const { program, cohortSettings, foes } = cast;
  if (foes.length === 0 || cohortSettings.size === 0)
    return new Map(
      [...cohortSettings].map(([setting, { shared }]) => [setting, shared ? 'shared' : 'everyone']),
    );
  const direct = readersOf(cast, { metrics: true });
  const startsOf = program.states.filter((state) => direct.of(state).length > 0);
  const [inRules, anywhere] = [false, true].map((metrics) => readersOf(cast, { metrics, startsOf }));
  const isFoe = (sheet: Sheet): sheet is Role => foes.includes(sheet as Role);

  const reachOf = (setting: Setting, param: Param): SettingReach => {
    // A metric that only looks at a param must not change whom it reaches.
    const readers = inRules.of(param).length > 0 ? inRules.of(param) : anywhere.of(param);
    const shapes = program.shapingParams.has(param);
    if (param.shared ?? (!shapes && readers.length > 0 && readers.every(isFoe))) return 'shared';
    const missed = direct
      .of(param)
      .filter(isFoe)
      .find((foe) => !foe.params.has(param));
    if (missed && isVaried(cast, setting) && param.book === undefined && param.shared === undefined)
      refuseAmbiguousEach(param, missed, setting);
    // A param that stays the same for everyone can be a constant, and no foe here can tell.
    return shapes && !missed ? 'everyone' : 'party';
  };
  return new Map([...cohortSettings].map(([setting, param]) => [setting, reachOf(setting, param)]));
}

/** The params that a member or a foe has a value for that is not their cohort's, and where it is written. */
function ownValuesOf({ common }: Cast, role: Role): { param: Param; span: Span }[] {
  return [...role.params].flatMap(([param, values]) => {
    const inherited = (role.side === 'party' && common.params.get(param)) || param.values;
    const own = values.find((value: TypedExpression, index) => value !== inherited[index]);
    return own ? [{ param, span: own.span }] : [];
  });
}

/** An `each` whose param every member has their own value for, unless something else reads the cohort's. */
function refuseShadowedEach(cast: Cast, ofCohort: Map<Setting, SettingReach>): void {
  const { program, common, members, cohortSettings } = cast;
  for (const [setting, param] of cohortSettings) {
    const varied = common.params.get(param)!.filter((value, index) => value !== param.values[index]);
    const isHeard = members.some(({ params }) => params.get(param)!.some((value) => varied.includes(value)));
    if (isHeard || !isVaried(cast, setting) || ofCohort.get(setting) === 'shared') continue;
    if (program.shapingParams.has(param) || readersOf(cast, { metrics: false }).of(param).includes(common))
      continue;
    refuseIdleEach(setting.target);
  }
}

/** Those that the cohort's own values could reach other than through its characters' sheets. */
export function paramsOfCohorts({ readAsCohort }: Checker): Set<Param> {
  const within = nodesIn([...readAsCohort]).flatMap((node) => (node.is === 'param' ? node.param : []));
  return new Set([...readAsCohort, ...within]);
}

/** How to check the program again for this cohort, if it has to be. `ofCohorts` is from `paramsOfCohorts`. */
export function changesFor(
  given: Cast,
  overrides: Setting[],
  ofCohorts: Set<Param>,
): (ParamChanges & { settled: string[] }) | undefined {
  const { program, common, members, foes } = given;
  if ([common, ...members, ...foes].every(({ params }) => params.size === 0)) return undefined;
  // What a cohort has by being like a foe reaches its characters and its regime. Its foes get only what is declared `shared`.
  const isOfRegime = (param: Param): boolean =>
    !!param.shared || ofCohorts.has(param) || program.shapingParams.has(param);
  const cohortSettings = new Map(
    [...given.cohortSettings].filter(([{ book }, param]) => !book || isOfRegime(param)),
  );
  const cast = { ...given, cohortSettings };
  const liked = [...(common.like?.params.keys() ?? [])];
  const differing = new Set(liked.filter((param) => !isOfRegime(param)).map(({ name }) => name));
  for (const role of [...members, ...foes].filter(({ name }) => name !== undefined)) {
    for (const { param, span } of ownValuesOf(cast, role)) {
      differing.add(param.name);
      const hint = 'Set it for the whole cohort.';
      if (param.shared) refuse(`\`${param.name}\` is shared, so no one character can set it.`, span, hint);
      if (role.side === 'foes' || !program.shapingParams.has(param)) continue;
      const message = `\`${param.name}\` must be the same for everyone in a party: a \`count\`, an \`every\`, a fixed range or the like rests on it.`;
      refuse(message, span, hint);
    }
  }
  const ofCohort = reachesOf(cast);
  refuseShadowedEach(cast, ofCohort);
  const settled: string[] = [];
  for (const [setting, param] of cohortSettings) {
    if (ofCohort.get(setting) === 'party') {
      differing.add(param.name);
      // The program is then the same whatever the value, so a whole roster of cohorts can share it.
      if (!ofCohorts.has(param)) ofCohort.delete(setting);
    } else if (!setting.target.text.includes('[')) settled.push(param.name);
  }
  return { overrides, ofCohort, differing, settled };
}

const placeOf = ({ source, start }: Span): string => `${source.name}:${start}`;

function whoReadsInstead(cast: Cast, readers: Sheet[], name: string): string {
  if (readers.length === 0) return 'Nothing else reads it. Use it in a rule, or remove it here.';
  const other = [...cast.members, ...cast.foes].find((role) => readers.includes(role));
  if (other && (cast.isParty || other.side === 'foes'))
    return `It is read as \`${other.name}\`, who has another value. Move it there, or read this one's with \`NAME.${name}\`, where \`NAME\` holds the character.`;
  return `It is read as the cohort, by the regime or a rule. Set it there or under \`set\`, or read this one's with \`NAME.${name}\`, where \`NAME\` holds the character.`;
}

/**
 * A member's or a foe's value that they never read was meant for someone else. A spreadsheet or a book may have spare
 * values, so there a param is refused only if others read it and none of the rows that have it does.
 */
export function refuseUnreadParams(casts: Cast[], problems: Problems): void {
  const unread = new Map<string, { message: string; span: Span; hint: string } | 'read'>();
  // A foe's entries also serve those who are like it.
  const copied = new Set(
    casts.flatMap(({ common, members }) =>
      [common, ...members].flatMap(({ like }) =>
        [...(like?.params.values() ?? [])].flat().map(({ span }) => placeOf(span)),
      ),
    ),
  );
  for (const cast of casts) {
    const { program, members, foes } = cast;
    const ownFile = program.scenario.books.at(-1)!.source;
    const pending = [...members, ...foes]
      .filter(({ name }) => name !== undefined)
      .flatMap((role) =>
        ownValuesOf(cast, role).map(({ param, span }) => {
          const key = [param.name, span.source.name, span.source === ownFile ? span.start : ''].join('\n');
          return { role, param, span, key };
        }),
      )
      // A member's value of a param that shapes the run has a refusal of its own.
      .filter(
        ({ key, role, param, span }) =>
          unread.get(key) !== 'read' &&
          !copied.has(placeOf(span)) &&
          role.like?.params.get(param) !== role.params.get(param) &&
          (role.side === 'foes' || !program.shapingParams.has(param)),
      );
    if (pending.length === 0) continue;
    const readers = readersOf(cast, { metrics: true, startsOf: program.states });
    const known = new Map<Param, Sheet[]>();
    for (const { role, param, span, key } of pending) {
      const all = known.get(param) ?? readers.of(param);
      known.set(param, all);
      if (all.includes(role)) unread.set(key, 'read');
      if (unread.has(key) || (span.source !== ownFile && all.length === 0)) continue;
      const name = shortName(param);
      const message = `This value of \`${name}\` has no effect: no code reads it as \`${role.name}\`.`;
      unread.set(key, { message, span, hint: whoReadsInstead(cast, all, name) });
    }
  }
  for (const found of unread.values())
    if (found !== 'read') problems.error(found.message, found.span, found.hint);
}

/** Says whom a param that was set for this run does not reach. */
export function warnOfUnreached(casts: Cast[], problems: Problems): void {
  const owners = new Map<Param, Set<string>>();
  for (const { name, each, common, members, foes } of casts) {
    const own = [...members, ...foes].flatMap((role) =>
      [...role.params].flatMap(([param, values]) =>
        values === common.params.get(param) ? [] : [{ param, owner: role.name! }],
      ),
    );
    for (const param of common.params.keys()) own.push({ param, owner: each?.family ?? name });
    for (const { param, owner } of own)
      owners.set(param, (owners.get(param) ?? new Set()).add(`\`${owner}\``));
  }
  for (const [{ name, overridden }, names] of owners) {
    const listed = [...names].slice(0, 8).join(', ') + (names.size > 8 ? ` and ${names.size - 8} more` : '');
    if (overridden)
      problems.warn(`Setting \`${name}\` does not reach those with a value of their own: ${listed}.`);
  }
}
