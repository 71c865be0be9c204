// What a cohort, a member or a foe has of their own: starting values, params, rules and a casting pattern.
import type { Book, FoeEntry, RuleEntry, Setting, SheetEntry } from '../../format/document.js';
import { didYouMean, refuse } from '../../format/problems.js';
import type { Text } from '../../format/source.js';
import { valuesFor, type Entry, type Sheet } from '../cohort.js';
import { readName, readTarget } from '../parse/read.js';
import type { Param, Replacement, State, TypedExpression } from '../program.js';
import { showIndexes } from '../types.js';
import { noteAssumed, type Books } from './books.js';
import { knownEntries, LIKE, MOST } from './headings.js';
import { listColumnCalled, settingsMeant } from './list-rows.js';
import type { Declaration } from './names.js';
import type { RegimeChecker } from './regime.js';
import { checkReplacement } from './rules.js';
import { Scope } from './scope.js';
import { applySetting, checkNewValues, checkTarget, checkValues, requireWithinBounds } from './values.js';
import { LIMITS } from '../../format/limits.js';
import { constantOf } from '../constants.js';
import { possibleMembers } from '../possible-members.js';
import { checkFoe, foeKind } from './foes.js';
import { indexOfMember } from './namesakes.js';

/** An entry that gives a param a value. One that comes from a foe, by `like`, has the file whose names it sees. */
export type CohortSetting = Setting & { book?: Book };

export const BLANK_SHEET: Sheet = { entries: [], params: new Map(), replacements: [] };

/** A key that names both a state and a param means the state. */
export function settableAt(scope: Scope, target: Text): State | Param {
  const { names, book } = scope;
  const { name } = readTarget(target);
  const found = findSettable(scope, target);
  if (found?.is === 'state' || found?.is === 'param') return found.get();
  const typed = name.path.join('.');
  const other = names.find(book, name);
  if (other)
    refuse(
      `\`${typed}\` is a ${other.is}, not a state or a param.`,
      name.span,
      other.is === 'rule' ? 'To change a rule, put it under `replace`.' : undefined,
    );
  const hint =
    typed === 'count'
      ? 'A member takes `count`. How many foes there are is said in `against`.'
      : (didYouMean(typed, [...names.visible(book, 'state'), ...names.visible(book, 'param'), 'members']) ??
        'Declare it under `state`, or under `params`.');
  return refuse(`There is no state or param called \`${typed}\`.`, name.span, hint);
}

function findSettable(scope: Scope, target: Text): Declaration | undefined {
  const { names, book } = scope;
  const { name } = readTarget(target);
  const declared = (wanted: string): Declaration | undefined =>
    names.find(book, name, ({ is }) => is === wanted);
  return declared('state') ?? listColumnCalled(scope, name) ?? declared('param');
}

function findsSettable(scope: Scope, target: Text): boolean {
  return findSettable(scope, target) !== undefined;
}

/** A state or a param that is called `like` comes first. */
export function isLike(scope: Scope, target: Text): boolean {
  return target.text === LIKE && !findsSettable(scope, target);
}

/** The same for `most`. */
export function isMost(scope: Scope, target: Text): boolean {
  return target.text === MOST && !findsSettable(scope, target);
}

function checkMost({ checker, book }: Scope, { value }: Setting): TypedExpression {
  const [most] = checkValues(
    new Scope(checker, book, { inParam: true, asCohort: true }),
    value,
    [],
    'number',
  );
  const count = checker.fixed(most, '`most`');
  if (count < 1 || count >= LIMITS.company)
    refuse(`\`most\` must be from 1 to ${LIMITS.company - 1}.`, value.span);
  return most;
}

const keyOf = ({ state, offset }: Entry): string => state.name + showIndexes(state.per, offset);

/** `own` entries take the places of the outer ones that they share a name with, and the rest follow. */
function merged(outer: Entry[], own: Entry[]): Entry[] {
  return [...new Map([...outer, ...own].map((entry) => [keyOf(entry), entry])).values()];
}

export class SheetChecker {
  /** So that characters whose rule was written once, with `each` or a YAML alias, share its code, as do foes with the same text. */
  private readonly replacements = new Map<string, Replacement | undefined>();
  /** The foes that were checked, or that somebody is like. */
  readonly usedFoes = new Set<string>();
  /** The foes that are being checked, each of which is like the next. */
  private readonly likeChain: SheetEntry[] = [];

  constructor(
    private readonly scope: Scope,
    private readonly books: Books,
    private readonly regime: RegimeChecker,
    private readonly foes: FoeEntry[],
  ) {}

  foeCalled(name: string): FoeEntry {
    this.usedFoes.add(name);
    return this.foes[indexOfMember(foeKind(this.scope)!, name)!];
  }

  hasLike({ entries }: SheetEntry): boolean {
    return entries.some(({ target }) => isLike(this.scope, target));
  }

  /** The entry as it would be without its `like`. */
  withoutLike<T extends SheetEntry>(entry: T): T {
    return { ...entry, entries: entry.entries.filter(({ target }) => !isLike(this.scope, target)) };
  }

  /** `outer` is what they have unless the entry says otherwise. `settings` is given each of its own params' entries. */
  check(
    entry: SheetEntry | FoeEntry,
    owner: string,
    outer: Sheet,
    settings: Map<CohortSetting, Param>,
  ): Sheet {
    const sheet = this.checkWritten(entry, owner, outer, settings);
    const change = (before: Sheet, setting: Setting): Sheet => {
      const own = { name: entry.name, entries: [{ ...setting, always: false }], replace: [] };
      return this.checkOwn(own, owner, before, settings, 'book' in entry);
    };
    return entry.changes?.reduce(change, sheet) ?? sheet;
  }

  private checkWritten(
    entry: SheetEntry | FoeEntry,
    owner: string,
    outer: Sheet,
    settings: Map<CohortSetting, Param>,
  ): Sheet {
    if (!this.hasLike(entry)) return this.checkOwn(entry, owner, outer, settings);
    const own = this.withoutLike(entry);
    const like = this.scope.checker.problems.attempt(() => {
      const foe = this.foeLiked(entry, () => this.checkOwn(own, owner, outer, new Map()));
      this.likeChain.push(entry);
      try {
        return { ...this.check(foe, foe.name.text, outer, settings), foe: foe.name.text.normalize() };
      } finally {
        this.likeChain.pop();
      }
    });
    return { ...this.checkOwn(own, owner, like ?? outer, settings), like };
  }

  /** `ownSheet` gives the params with which a formula is worked out. */
  private foeLiked(entry: SheetEntry | FoeEntry, ownSheet: () => Sheet): FoeEntry {
    const { checker, book } = this.scope;
    const [{ value, always }, again] = entry.entries.filter(({ target }) => isLike(this.scope, target));
    if (again) refuse('`like` is set twice here.', again.target.span);
    if (value.form !== 'one' || always)
      refuse('`like` takes one foe.', value.span, 'Write `like: ogre`, for example.');
    const formula = checkFoe(new Scope(checker, book, { inParam: true }), value.code);
    constantOf(formula, checker.shapingParams);
    const sheet = formula.is === 'constant' ? BLANK_SHEET : ownSheet();
    const [name, other] = possibleMembers(this.books, sheet, [sheet])(formula);
    if (other)
      refuse(
        '`like` must be one fixed foe: a name, or a param that holds one.',
        value.span,
        'For a cohort of each foe, write `each: { like: foe }`.',
      );
    const isItself = 'book' in entry && name === entry.name.text.normalize();
    const foe = (isItself && entry.replaces) || this.foeCalled(name);
    if (foe === entry || this.likeChain.includes(foe))
      refuse(`\`${name}\` is like itself, directly or through other foes.`, value.span);
    if (this.likeChain.length >= LIMITS.nesting)
      refuse(`Foes are like one another more than ${LIMITS.nesting} deep here.`, value.span);
    return foe;
  }

  /** A book's foe sees that book's names. A key that the book does not know is read as if the scenario had it. */
  private scopeFor(entry: SheetEntry | FoeEntry, knows: (scope: Scope) => boolean): Scope {
    if (!('book' in entry) || entry.book === this.scope.book) return this.scope;
    const home = new Scope(this.scope.checker, entry.book);
    return knows(home) ? home : this.scope;
  }

  private checkOwn(
    entry: SheetEntry | FoeEntry,
    owner: string,
    outer: Sheet,
    settings: Map<CohortSetting, Param>,
    isFoe = 'book' in entry,
  ): Sheet {
    let { most } = outer;
    const { problems } = this.scope.checker;
    const entries: Entry[] = [];
    const params = new Map(outer.params);
    const given = new Set<string>();
    const give = (key: string, { span }: Text): void => {
      if (given.has(key)) refuse(`\`${key}\` is set twice here.`, span);
      given.add(key);
    };
    for (const setting of knownEntries(this.scope, entry)) {
      problems.attempt(() => {
        const { target, always } = setting;
        const scope = this.scopeFor(entry, (home) => findsSettable(home, target));
        if (isFoe && isMost(scope, target)) return void (most = checkMost(scope, setting));
        const settable = settableAt(scope, target);
        if ('defaults' in settable) {
          if (always)
            refuse('A param is worked out at each use, so it takes no `always`.', setting.value.span);
          const paramScope = new Scope(scope.checker, scope.book, {
            inParam: true,
            asCohort: settable.shared,
          });
          give(target.text, target);
          for (const [meant, param] of settingsMeant(scope, setting, settable, { ...outer, params })) {
            const values = [...valuesFor(param, { ...outer, params })];
            for (const value of applySetting(paramScope, param, values, meant))
              requireWithinBounds(param, value);
            params.set(param, values);
            settings.set(isFoe ? { ...meant, book: scope.book } : meant, param);
          }
          return;
        }
        const { offset, per } = checkTarget(scope, target, settable.per);
        for (const [index, value] of checkNewValues(scope, setting.value, per, settable.type).entries()) {
          if (!value) continue;
          const made = {
            state: settable,
            offset: offset + index,
            value,
            always,
            span: target.span,
            siblings: entries,
          };
          give(keyOf(made), target);
          entries.push(made);
        }
      });
    }
    const replacements = entry.replace.flatMap((each) => this.replacement(each, owner, entry) ?? []);
    const inherited = outer.replacements.filter(({ rule }) => !replacements.some((own) => own.rule === rule));
    const { casting, name, notModelled: parts } = entry;
    return {
      entries: merged(outer.entries, entries),
      params,
      replacements: [...inherited, ...replacements],
      like: outer.like,
      most,
      notModelled: parts ? { foe: name.label ?? name.text, parts } : outer.notModelled,
      casting: casting ? problems.attempt(() => this.regime.pattern(casting)) : outer.casting,
    };
  }

  private replacement(
    entry: RuleEntry,
    owner: string,
    sheet: SheetEntry | FoeEntry,
  ): Replacement | undefined {
    const { checker, book } = this.scopeFor(
      sheet,
      ({ names, book }) => entry.key.text.includes('(') || !!names.find(book, readName(entry.key)),
    );
    const assumed = noteAssumed(this.books, `${entry.key.text}, as ${owner} replaces it`, entry);
    const key = JSON.stringify([
      entry.key.text,
      book.name,
      'book' in sheet || entry.body.span.start,
      entry.body.text,
      assumed,
    ]);
    if (!this.replacements.has(key))
      this.replacements.set(
        key,
        checker.problems.attempt(() => checkReplacement(checker, book, entry, assumed)),
      );
    return this.replacements.get(key);
  }
}
