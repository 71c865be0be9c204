import type { Book } from '../../format/document.js';
import { LIMITS } from '../../format/limits.js';
import { InputError, refuse, type Problems } from '../../format/problems.js';
import type { Span, Text } from '../../format/source.js';
import { constantOf } from '../constants.js';
import type { Names } from './names.js';
import type { Local, Param, Rule, TypedExpression, Type } from '../program.js';
import type { Name } from '../syntax.js';
import type { Condition } from '../conditions.js';
import type { State } from '../program.js';

// Made once: a long chain may give up thousands of times, and a stack trace is dear.
const ALREADY_REPORTED = new InputError([]);

/** Gives up on code that rests on something whose own error is already reported. */
export function giveUp(): never {
  throw ALREADY_REPORTED;
}

/** What all the scopes of one program share. */
export class Checker {
  readonly shapingParams = new Set<Param>();
  /** The params that some code reads as the cohort, such as a phase's length does. */
  readonly readAsCohort = new Set<Param>();
  readonly namedGroups = new Set<string>();
  /** Whether any code that has been checked has a `summon`. */
  hasSummons = false;
  summoner?: State;
  /** The events that some `hooks(...)` names. */
  readonly eventsCalled = new Set<string>();
  /** Those that the books declare under `events`. */
  readonly events = new Set<string>();
  /** For each heading of a spreadsheet of characters that means something, the key that it stands for. */
  readonly headings = new Map<Text, Text>();
  private depth = 0;
  private deepest = 0;

  constructor(
    readonly names: Names,
    readonly problems: Problems,
    /** The names of the entries of `members` and `foes`, and whether each can stand for one character. */
    readonly roles: Map<string, { isSingle: boolean; isMember: boolean }>,
    readonly clock: string,
  ) {}

  deeper<T>(span: Span, check: () => T): T {
    this.reach(this.depth + 1, span);
    this.depth += 1;
    try {
      return check();
    } finally {
      this.depth -= 1;
    }
  }

  private reach(depth: number, span: Span): void {
    if (depth > LIMITS.modelDepth) refuse(TOO_DEEP, span);
    this.deepest = Math.max(this.deepest, depth);
  }

  /** A declaration that is checked when first needed, so that files may be written in any order. */
  lazily<T>(span: Span, circular: string, check: () => T): () => T {
    let stage: 'waiting' | 'checking' | 'done' = 'waiting';
    let result: T | undefined;
    let height = 0;
    return () => {
      if (stage === 'checking') refuse(circular, span);
      if (stage === 'waiting') {
        const outer = this.deepest;
        [stage, this.deepest] = ['checking', this.depth];
        result = this.problems.attempt(() => this.deeper(span, check));
        [stage, height, this.deepest] = ['done', this.deepest - this.depth, outer];
      }
      if (result === undefined) giveUp();
      // Each use is as deep as if the declaration were inlined there.
      this.reach(this.depth + height, span);
      return result;
    };
  }

  /** The value of a term that must be the same for every character. */
  fixed(expression: TypedExpression, what: string, used = new Set<Param>()): number {
    const value = constantOf(expression, used);
    const differing = [...used].find(({ differs }) => differs);
    if (value === undefined && differing) {
      const message = `${what} must be the same for everyone in a run, but \`${differing.name}\` differs between the party and its foes.`;
      refuse(message, expression.span, 'Declare the param with `shared: true`, or use another param here.');
    }
    if (value === undefined)
      refuse(`${what} must be fixed: it may use params, but not dice or state.`, expression.span);
    for (const param of used) this.shapingParams.add(param);
    return value;
  }
}

export const TOO_DEEP = `Rules, blocks and operators are more than ${LIMITS.modelDepth} deep here. Work it out in steps, with \`let\` or a loop.`;

/** What the code of one rule, hook or entry may do. */
export interface CodeContext {
  /** The type that `return` gives, once that is known. */
  returns?: Type;
  /** In a `replace`, the rule that `original` calls. */
  replaces?: Rule;
  /** In a param, which can use only dice and other params. */
  inParam?: boolean;
  /** In a condition's `cleared` hook: that condition. */
  cleared?: Condition;
  /** In the regime's figures and in shared params, where a param has the cohort's value whoever else has their own. */
  asCohort?: boolean;
}

/** The locals of one block. */
export class Scope {
  /** A local whose `let` was wrong is there as null, so that its uses are not reported too. */
  private readonly locals = new Map<string, Local | null>();

  constructor(
    readonly checker: Checker,
    readonly book: Book,
    readonly frame: CodeContext = {},
    readonly inLoop = false,
    private readonly outer?: Scope,
  ) {}

  get names(): Names {
    return this.checker.names;
  }

  asCohort(): Scope {
    return new Scope(this.checker, this.book, { ...this.frame, asCohort: true });
  }

  inner(inLoop = this.inLoop): Scope {
    return new Scope(this.checker, this.book, this.frame, inLoop, this);
  }

  add(name: Name, make: () => Omit<Local, 'name' | 'assigned' | 'uses' | 'counts'>): Local {
    const [short] = name.path;
    if (this.locals.has(short)) {
      refuse(`\`${short}\` is already in use here.`, name.span, `To change it, write \`${short} = ...\`.`);
    }
    let local: Local | null = null;
    try {
      return (local = { ...make(), name: short, assigned: false, uses: 0, counts: [] });
    } finally {
      this.locals.set(short, local);
    }
  }

  include(local: Local): void {
    this.locals.set(local.name, local);
  }

  find({ path }: Pick<Name, 'path'>): Local | undefined {
    if (path.length > 1) return undefined;
    const local = this.locals.get(path[0]);
    return local === null ? giveUp() : (local ?? this.outer?.find({ path }));
  }

  localNames(): string[] {
    return [...this.locals.keys(), ...(this.outer?.localNames() ?? [])];
  }
}
