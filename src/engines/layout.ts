// How a model is cut into functions. V8 does not optimise a JavaScript function past 61,440 bytes of
// bytecode, and takes far too long over a huge WebAssembly one.
import type { Expression, Model, Statement } from '../model/model.js';
import { operandsOf, type Node } from '../model/walk.js';

export type BlockStatement = Extract<Statement, { op: 'block' }>;

export interface Layout {
  start: Statement[];
  tick: Statement[];
  reading: Statement[];
  /** The blocks and expressions that are functions of their own. */
  outlined: Set<BlockStatement | Expression>;
}

/** Sizes are in nodes. */
export interface FunctionSizes {
  /** A model up to this size is one function. */
  whole: number;
  /** In a larger one, the most in one function, */
  piece: number;
  /** and in one branch, so that rare cases stay out of the way of common ones. */
  branch: number;
}

/** No `leave` has this label. */
const GROUP = -1;
/** Engines treat `end` as leaving a block with this label, around `start` and around `tick`. */
export const END = -2;
const DRAW_SIZE = 12;
const CALL_SIZE = 4;

interface Sized<Code = Statement> {
  code: Code;
  size: number;
}

class Outliner {
  readonly outlined = new Set<BlockStatement | Expression>();
  /** The size of all that it has been given. */
  nodes = 0;

  constructor(
    private readonly piece: number,
    private readonly branch: number,
  ) {}

  list(statements: Statement[], most = this.piece): Sized<Statement[]> {
    let parts: Sized[] = [];
    let total = 0;
    for (let index = 0; index < statements.length; index++) {
      const part = this.statement(statements[index]);
      if (!part) continue;
      parts.push(part);
      total += part.size;
    }
    for (; total > most; total = parts.length * CALL_SIZE) parts = this.group(parts);
    return { code: parts.map(({ code }) => code), size: total };
  }

  private group(parts: Sized[]): Sized[] {
    const groups: Sized[] = [];
    let body: Statement[] = [];
    let filled = Infinity;
    for (const { code, size } of parts) {
      if (filled + size > this.piece) {
        const block: BlockStatement = { op: 'block', label: GROUP, body: (body = []) };
        this.outlined.add(block);
        groups.push({ code: block, size: CALL_SIZE });
        filled = 0;
      }
      body.push(code);
      filled += size;
    }
    return groups;
  }

  private statement(node: Statement): Sized | undefined {
    const { op } = node;
    if (op === 'forget' || (op === 'note' && node.note.kind !== 'tally')) return undefined;
    const more = op === 'note' ? CALL_SIZE : op === 'roll' || op === 'chance' ? DRAW_SIZE : 0;
    const size = this.ownSize(node) + more;
    this.nodes += more;
    if (op === 'if') {
      const yes = this.list(node.yes, this.branch);
      const no = this.list(node.no, this.branch);
      return {
        code: { op, condition: node.condition, yes: yes.code, no: no.code },
        size: size + yes.size + no.size,
      };
    }
    if (op !== 'repeat' && op !== 'loop' && op !== 'block') return { code: node, size };
    const body = this.list(node.body);
    return { code: { ...node, body: body.code }, size: size + body.size };
  }

  private ownSize(node: Node): number {
    this.nodes++;
    if (node.op === 'number' || node.op === 'cell') return 1;
    const operands = operandsOf(node);
    let total = 1;
    for (let index = 0; index < operands.length; index++) {
      const size = this.ownSize(operands[index]);
      if (size > this.piece / 3) this.outlined.add(operands[index]);
      total += size > this.piece / 3 ? CALL_SIZE : size;
    }
    return total;
  }
}

export function layOut(model: Model, sizes: FunctionSizes): Layout {
  const cutBy = (outliner: Outliner): Layout => {
    const [start, tick, reading] = [model.start, model.tick, model.reading].map(
      (part) => outliner.list(part).code,
    );
    return { start, tick, reading, outlined: outliner.outlined };
  };
  const outliner = new Outliner(sizes.piece, sizes.branch);
  const layout = cutBy(outliner);
  return outliner.nodes > sizes.whole ? layout : cutBy(new Outliner(Infinity, Infinity));
}
