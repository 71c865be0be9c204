// Roughly how many vector operations some code takes, when all of it runs under masks.
import { FATE, OVER, type Expression, type Statement } from '../../../model/model.js';
import { bodiesOf, operandsOf, type Node } from '../../../model/walk.js';
import { costOfTable } from '../lookup-tables.js';

const COSTS: Partial<Record<Node['op'], number>> = {
  number: 0,
  cell: 0.5,
  not: 0,
  item: 6,
  choose: 3,
  '/': 3,
  mod: 5,
  store: 14,
  roll: 24,
  chance: 22,
  leave: 3,
  repeat: Infinity,
  loop: Infinity,
};

/** Whether it sets FATE or OVER on the way to an `end`. */
export function marksEnding(node: Node): node is Statement & { op: 'set'; value: { op: 'number' } } {
  return node.op === 'set' && (node.cell === FATE || node.cell === OVER) && node.value.op === 'number';
}

/** Without its operands. */
export function ownCostOf(node: Node): number {
  return node.op === 'lookup' ? costOfTable(node.values) : (COSTS[node.op] ?? 1);
}

export class Costs {
  private readonly known = new Map<Node, number>();

  constructor(
    /** Gives the cost of a whole node, where the usual sum would be wrong. */
    private readonly special: (node: Node) => number | undefined,
    private readonly isUniformIndex: (index: Expression) => boolean = () => false,
  ) {}

  of(node: Node): number {
    if (node.op === 'number' || node.op === 'cell') return COSTS[node.op]!;
    const isCompound = node.op === 'if' || node.op === 'block';
    let cost = (isCompound ? this.known.get(node) : undefined) ?? this.special(node);
    if (cost !== undefined) return cost;
    const isOneVector = 'index' in node && this.isUniformIndex(node.index);
    cost = ownCostOf(node) / (isOneVector && node.op !== 'lookup' ? 4 : 1) + this.sum(operandsOf(node));
    if (!isCompound) return cost;
    for (const body of bodiesOf(node)) cost += this.sum(body);
    this.known.set(node, cost);
    return cost;
  }

  sum(nodes: Node[]): number {
    let cost = 0;
    for (let index = 0; index < nodes.length; index++) cost += this.of(nodes[index]);
    return cost;
  }
}
