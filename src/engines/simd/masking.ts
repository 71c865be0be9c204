// Whether a side of a branch is cheaper under a mask, where every vector pays for it, or in a region of its own.
import type { Statement } from '../../model/model.js';
import type { Node } from '../../model/walk.js';
import { Costs, marksEnding } from './analysis/costs.js';
import type { Compilation } from './compilation.js';
import type { Odds } from './analysis/pilot.js';
import type { Crowd } from './crowd.js';
import { costOfLookup } from './lookup-tables.js';

/** Of a write: one that is made once for a batch, and one that is loaded, blended and stored. */
const WRITE_COSTS = { uniform: 0.1, lasting: 4 };

function costsIn({ tables, uniformity, live }: Compilation): Costs {
  const special = (node: Node): number | undefined => {
    if (marksEnding(node)) return 0;
    if (node.op === 'set' && uniformity.isUniformCell(node.cell)) return WRITE_COSTS.uniform;
    if (node.op === 'set' && live.lasting.has(node.cell)) return WRITE_COSTS.lasting + costs.of(node.value);
    // No kernel can take a whole batch out of a block.
    return 'label' in node && !uniformity.divergent.has(node.label) ? Infinity : costOfLookup(node, tables);
  };
  const costs: Costs = new Costs(special, (index) => uniformity.isUniform(index));
  return costs;
}

export class Masking {
  readonly costs: Costs;

  constructor(private readonly compilation: Compilation) {
    this.costs = costsIn(compilation);
  }

  /** Whether all of the statements should run under masks, nested branches too. Part of a crowd runs them. */
  suits(statements: Statement[], crowd: Crowd, odds: Odds): boolean {
    const { sizes, uniformity, pilot } = this.compilation;
    const cost = this.costs.sum(statements);
    if (cost <= sizes.passing) return true;
    const apart = crowd.part(odds, () => true).costOf(sizes.entering + cost);
    if (cost === Infinity || crowd.costOf(cost - sizes.passing) > apart) return false;
    return statements.every((statement) => {
      if (statement.op === 'block') return this.suits(statement.body, crowd, odds);
      if (statement.op !== 'if') return true;
      if (uniformity.isUniform(statement.condition))
        return this.costs.of(statement) <= sizes.passing + sizes.entering;
      return pilot.oddsOf(statement).every(({ share, together }, side) =>
        this.suits(side === 0 ? statement.yes : statement.no, crowd, {
          share: share * odds.share,
          together: together * odds.together,
        }),
      );
    });
  }
}
