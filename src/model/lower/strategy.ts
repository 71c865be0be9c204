// How a model is lowered for its purpose. This folder writes the code that sampling runs. The other purposes
// replace parts of it through a strategy: see `exact/` and `best-play.ts`.
import type { Span } from '../../format/source.js';
import type { CastingPattern, ExpressionOf, Iteration, Local } from '../../language/program.js';
import type { Expression, Model, Statement } from '../model.js';
import type { DeckLowering } from './decks.js';
import type { DiceRoll, Keeping } from './dice.js';
import type { DieSort } from './sorted-pool.js';
import type { Frame } from './frame.js';
import type { Lowering } from './lowering.js';
import type { Pool } from './pools.js';
import type { Actor } from './roster.js';
import type { LoopStatement } from './statements.js';

export interface Strategy {
  /**
   * The most steps that copies of some code may take: one for each character, or else one for each role. A copy has
   * its slot and its role's figures folded in. Without this, code is written once for everyone.
   */
  copies?: { characters: number; roles: number };
  /** Up to this many foes, and fights, each keeps its own code. Past it they share, and their figures are data. Default 1. */
  keptApart?: number;
  /** Whether loops inside loops count their rounds, and fault past the limit. */
  countsWork?: boolean;
  /** Whether a peak or a low starts from the first reading. Otherwise its range, which verdicts rest on, is lost. */
  startsFromFirstReading?: boolean;
  /** Whether a state's cells go character by character. See `Storage`. */
  storesBySlot?: boolean;
  /** Whether to write the notes that a trace tells. */
  takesNotes?: boolean;
  /** Whether they include the calls in which there is nothing else to note. Only `why` counts those. */
  notesEveryCall?: boolean;
  /** Whether values are marked with the params and assumptions that they come from. */
  marksSources?: boolean;

  // Each of these may write other code with the same odds. To decline, it gives nothing, or false.
  deck?(...deck: ConstructorParameters<typeof DeckLowering>): DeckLowering;
  keptDice?(lowering: Lowering, roll: DiceRoll, keeping: Keeping): boolean;
  /** `holder` is the local that the pool is kept in. */
  pool?(lowering: Lowering, rolls: DiceRoll[], span: Span, holder?: Local): Pool | undefined;
  /** What to store in a pool for a die that shows `face`. */
  pooledFace?(lowering: Lowering, face: Expression, dice: DieSort[], holder: Local): Expression | undefined;
  /** `body` writes one round. */
  loop?(lowering: Lowering, loop: LoopStatement, frame: Frame, body: (within: Frame) => void): boolean;

  /** Wraps the code that takes a metric's value, which no later reading builds on. */
  aroundReading?(lowering: Lowering, write: () => void): void;
  /** Gives a call's value. `asWritten` inlines the rule's body. */
  aroundCall?(call: ExpressionOf<'call'>, frame: Frame, asWritten: () => Expression): Expression;
  /** Writes one opportunity to cast. To decline, it gives false. */
  casting?(pattern: CastingPattern, actor: Actor): boolean;
  /** Is shown the code of each formula over a group, such as `sum(m.hp for m in foes)`. */
  onGroupFormula?(code: Statement[]): void;
  /** Gives the statement that runs `body`, which is a `pick`'s die and block, if `isAnyone`. By default that is an `if`. */
  picking?(lowering: Lowering, frame: Frame, isAnyone: Expression, body: Statement[]): Statement | undefined;
  /** Before a `for` with `by` works out its order. */
  beforeSorting?(lowering: Lowering, head: Iteration): void;
  afterTick?(lowering: Lowering): void;
  /** Gives the model to use in place of the one that was written. */
  finish?(lowering: Lowering, model: Model): Model;
}

const copies = { characters: 600, roles: 12_000 };

export const SAMPLING: Strategy = { copies, countsWork: true, startsFromFirstReading: true };
export const STORY: Strategy = { copies, countsWork: true, takesNotes: true };
export const INFLUENCE: Strategy = { marksSources: true };
