// Statements and expressions as scalar WebAssembly.
import { LEAST } from '../../language/arithmetic.js';
import { known } from '../../model/builders.js';
import type { Cell, Expression, Statement } from '../../model/model.js';
import { END, type BlockStatement, type Layout } from '../layout.js';
import { powerOfTwo } from '../numbers.js';
import { Locals, type WasmLocal } from '../wasm/assembly.js';
import {
  fixed,
  i32,
  instruction,
  OPCODES,
  unsigned,
  when,
  WORD_BYTES,
  type MemoryAddress,
  type Code,
} from '../wasm/instructions.js';
import { isPlain, onlySet, withoutShift } from './speculation.js';
import type { Draws } from './draws.js';
import type { Homes } from './homes.js';
import type { TallyLog } from './tallies.js';

/** What the functions of one model share. */
export interface SharedModule {
  cells: Cell[];
  layout: Layout;
  homes: Homes;
  /** Gives a call of a function, which is added to the module once its cells have their homes. */
  define(locals: Locals, body: Code): Code;
  draws: Draws;
  /** For a model with tallies. */
  log?: TallyLog;
  /** Where a rule that fails leaves its site, before it traps. */
  site: number;
  /** The address of a constant table. */
  table(values: number[]): number;
}

type Calculation = Extract<Expression, { fault?: number }>;

const COMPARISONS = {
  '==': 'i32.eq',
  '!=': 'i32.ne',
  '<': 'i32.lt_s',
  '<=': 'i32.le_s',
  '>': 'i32.gt_s',
  '>=': 'i32.ge_s',
} as const;
const SUMS = { '+': 'add', '-': 'sub', '*': 'mul' } as const;
const [ZERO, ONE] = [i32.const(0), i32.const(1)];
/** What a function returns to have its caller leave a block. It returns 0 when it runs to its end. */
const exitCode = (label: number): Code => i32.const(label - END + 1);

function choice(condition: Code, yes: Code, no: Code): Code {
  return [condition, OPCODES['if (result i32)'], yes, OPCODES.else, no, OPCODES.end];
}

export class FunctionWriter {
  /** The label of each open WebAssembly block, if it has one. */
  private readonly labels: (number | undefined)[] = [];
  /** The labels outside this function that it may leave. */
  private readonly exits = new Set<number>();
  /** Scratch. No other expression is worked out while they hold a value. */
  private readonly left: WasmLocal;
  private readonly right: WasmLocal;
  private readonly wide: WasmLocal;
  private readonly scratch: WasmLocal[];

  constructor(
    private readonly shared: SharedModule,
    readonly locals = new Locals(0, 1),
  ) {
    [this.left, this.right, this.wide] = [locals.add(), locals.add(), locals.add('i64')];
    this.scratch = [this.left, this.right, locals.add()];
  }

  get(cell: number): Code {
    return this.shared.homes.get(cell, this.locals);
  }

  set(cell: number, value: Code): Code {
    return this.shared.homes.set(cell, this.locals, value);
  }

  block(label: number, body: Statement[]): Code {
    return [OPCODES.block, this.nested(body, label), OPCODES.end];
  }

  /** Statements inside one more WebAssembly block. What they write is not sure to be written after it. */
  private nested(statements: Statement[], label?: number): Code {
    const { mark } = this.shared.homes;
    const code = this.within(statements, label);
    this.shared.homes.undo(mark);
    return code;
  }

  private within(statements: Statement[], label?: number): Code {
    this.labels.push(label);
    const code = this.list(statements);
    this.labels.pop();
    return code;
  }

  private branch({ condition, yes, no }: Statement & { op: 'if' }): Code {
    const { homes } = this.shared;
    const test = this.value(condition);
    const [first, second] = [yes, no].map((side) => onlySet(side, this.shared.cells));
    if (first && (no.length === 0 || second?.cell === first.cell)) {
      const other = second ? this.value(second.value) : this.get(first.cell);
      return this.set(first.cell, instruction('select', this.value(first.value), other, test));
    }
    if (no.length === 0) return [test, OPCODES.if, this.nested(yes), OPCODES.end];
    const { mark } = homes;
    const taken = this.within(yes);
    const written = homes.undo(mark);
    const otherwise = this.within(no);
    homes.meet(mark, written);
    return [test, OPCODES.if, taken, OPCODES.else, otherwise, OPCODES.end];
  }

  private list(statements: Statement[]): Code {
    // With `map`, each level of the deepest model would take two more frames of the stack.
    const code: Code[] = [];
    for (let at = 0; at < statements.length; at++) code.push(this.statement(statements[at]));
    return code;
  }

  private statement(node: Statement): Code {
    const { draws, layout } = this.shared;
    switch (node.op) {
      case 'set':
        return this.set(node.cell, this.value(node.value));
      case 'store':
        this.shared.homes.index(node);
        return i32.store(this.indexed(node.index, node.cell * WORD_BYTES), this.value(node.value));
      case 'roll':
        return this.set(node.cell, draws.roll(this.value(node.sides), node.most, this.scratch));
      case 'chance': {
        const { cell, hits, outOf } = node;
        if (hits.op === 'number' && outOf.op === 'number')
          return this.set(cell, draws.fixedChance(hits.value, outOf.value, this.scratch));
        return this.set(cell, draws.chance(this.value(hits), this.value(outOf)));
      }
      case 'if':
        return this.branch(node);
      case 'repeat':
        return this.loop(this.value(node.count), node.body);
      case 'loop':
        return [this.loop(i32.const(node.limit), node.body), this.list(node.overrun)];
      case 'block':
        return layout.outlined.has(node) ? this.call(node) : this.block(node.label, node.body);
      case 'leave':
        return this.leave(node.label);
      case 'end':
        return this.leave(END);
      case 'fault':
        return this.fail(node.site);
      case 'note': {
        const { note, values } = node;
        const addsOne = known(values[0]) === 1 && known(values[1]) === 0;
        return note.kind === 'tally'
          ? this.shared.log!.write(
              note,
              values.map((value) => this.value(value)),
              addsOne,
            )
          : [];
      }
      case 'forget':
        return [];
    }
  }

  private loop(rounds: Code, body: Statement[]): Code {
    const left = this.locals.add();
    this.labels.push(undefined);
    const round = [this.nested(body), left.tee(i32.add(left.get, i32.const(-1))), OPCODES.br_if, 0];
    this.labels.pop();
    return when(instruction('i32.gt_s', left.tee(rounds), ZERO), OPCODES.loop, round, OPCODES.end);
  }

  /** `inside` is how many blocks the caller puts around it. */
  private leave(label: number, inside = 0): Code {
    const depth = this.labels.lastIndexOf(label);
    if (depth >= 0) return [OPCODES.br, unsigned(this.labels.length - 1 - depth + inside)];
    this.exits.add(label);
    return [exitCode(label), OPCODES.return];
  }

  private fail(site: number): Code {
    return [i32.store(fixed(this.shared.site), i32.const(site)), OPCODES.unreachable];
  }

  private call(block: BlockStatement): Code {
    const callee = new FunctionWriter(this.shared);
    const run = this.shared.define(callee.locals, [callee.list(block.body), ZERO]);
    const exits = [...callee.exits].map((label) =>
      when(instruction('i32.eq', this.left.get, exitCode(label)), this.leave(label, 1)),
    );
    return [this.left.set(run), exits];
  }

  private isPlain(node: Expression): boolean {
    return isPlain(node, this.shared.cells);
  }

  private indexed(index: Expression, first: number): MemoryAddress {
    const { rest, start } = withoutShift(index, first / WORD_BYTES);
    return [i32.shl(this.value(rest), Math.log2(WORD_BYTES)), start * WORD_BYTES];
  }

  private value(node: Expression): Code {
    if (node.op === 'number') return i32.const(node.value);
    if (node.op === 'cell') return this.get(node.cell);
    if (!this.shared.layout.outlined.has(node)) return this.inline(node);
    const callee = new FunctionWriter(this.shared);
    return this.shared.define(callee.locals, callee.inline(node));
  }

  private inline(node: Expression): Code {
    switch (node.op) {
      case 'number':
      case 'cell':
        return this.value(node);
      case 'item':
        this.shared.homes.index(node);
        return i32.load(this.indexed(node.index, node.cell * WORD_BYTES));
      case 'lookup':
        return i32.load(this.indexed(node.index, this.shared.table(node.values)));
      case 'not':
        return instruction('i32.eqz', this.value(node.value));
      case 'choose': {
        const [condition, yes, no] = [this.value(node.condition), this.value(node.yes), this.value(node.no)];
        return this.isPlain(node.yes) && this.isPlain(node.no)
          ? instruction('select', yes, no, condition)
          : choice(condition, yes, no);
      }
      case 'and':
      case 'or': {
        const [left, right] = [this.value(node.left), this.value(node.right)];
        if (!this.isPlain(node.right))
          return node.op === 'and' ? choice(left, right, ZERO) : choice(left, ONE, right);
        // Where the right side is not needed, it may not be a flag.
        return node.op === 'and'
          ? instruction('i32.and', left, right)
          : instruction('i32.ne', instruction('i32.or', left, right), ZERO);
      }
      case '==':
      case '!=':
      case '<':
      case '<=':
      case '>':
      case '>=':
        return instruction(COMPARISONS[node.op], this.value(node.left), this.value(node.right));
      default:
        return this.calculation(node, this.value(node.left), this.value(node.right));
    }
  }

  private calculation(node: Calculation, first: Code, second: Code): Code {
    const { op, fault } = node;
    if (op === '/' || op === 'mod') return this.division(node, first, second);
    if (op === 'min' || op === 'max') {
      const [left, right] = [this.left.get, this.right.get];
      const takesLeft = instruction(op === 'min' ? 'i32.lt_s' : 'i32.gt_s', left, right);
      return [this.hold(first, second), instruction('select', left, right, takesLeft)];
    }
    if (fault === undefined) return instruction(`i32.${SUMS[op]}`, first, second);
    const widened = (value: Code): Code => instruction('i64.extend_i32_s', value);
    const whole = instruction(`i64.${SUMS[op]}`, widened(first), widened(second));
    const result = instruction('i32.wrap_i64', this.wide.get);
    return [when(instruction('i64.ne', this.wide.tee(whole), widened(result)), this.fail(fault)), result];
  }

  private hold(first: Code, second: Code): Code {
    return this.left.set([first, this.right.set(second)]);
  }

  /** WebAssembly rounds toward zero, and a model rounds down. */
  private division({ op, ranges, fault, ...node }: Calculation, first: Code, second: Code): Code {
    const bits = node.right.op === 'number' ? powerOfTwo(node.right.value) : undefined;
    if (bits !== undefined && op === '/') return instruction('i32.shr_s', first, i32.const(bits));
    if (bits !== undefined) return instruction('i32.and', first, i32.const(2 ** bits - 1));
    if (ranges?.every(([low]) => low >= 0))
      return instruction(op === '/' ? 'i32.div_u' : 'i32.rem_u', first, second);
    const [left, right] = [this.left.get, this.right.get];
    const both = (a: Code, b: Code): Code => instruction('i32.and', a, b);
    const rest = instruction('i32.rem_s', left, right);
    const roundsUp = both(
      instruction('i32.ne', rest, ZERO),
      instruction('i32.lt_s', instruction('i32.xor', left, right), ZERO),
    );
    const held = this.hold(first, second);
    if (op === 'mod') return [held, i32.add(rest, instruction('i32.mul', roundsUp, right))];
    const overflows = both(
      instruction('i32.eq', left, i32.const(LEAST)),
      instruction('i32.eq', right, i32.const(-1)),
    );
    const check = fault === undefined ? [] : when(overflows, this.fail(fault));
    return [held, check, instruction('i32.sub', instruction('i32.div_s', left, right), roundsUp)];
  }
}
