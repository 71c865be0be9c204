// Code with two meanings, where that shows only in a whole program.
import type { Problems } from '../../format/problems.js';
import type { ExpressionOf, Local, Metric, Program, TypedExpression } from '../program.js';
import { textAt } from '../syntax.js';
import type { TypedNode } from '../walk.js';
import { refuseExplosionsInPool } from './dice-readings.js';

/** Follows each pool that is counted or ranked back to its dice, through locals and arguments. */
function refuseAmbiguousPools(problems: Problems, nodes: TypedNode[]): void {
  const values = new Map<Local, TypedExpression[]>();
  const bindings = nodes
    .filter((node) => node.is === 'let' || node.is === 'call')
    .flatMap((node): { local: Local; value: TypedExpression }[] => (node.is === 'let' ? [node] : node.given));
  for (const { local, value } of bindings)
    (values.get(local) ?? values.set(local, []).get(local)!).push(value);
  const counted = new Set(
    nodes.filter((node) => node.is === 'count' || node.is === 'rank').map(({ pool }) => pool),
  );
  for (const pool of counted) {
    if (pool.is === 'dice') refuseExplosionsInPool(problems, pool);
    const sources =
      pool.is === 'local' ? values.get(pool.local) : pool.is === 'param' ? pool.param.values : [];
    for (const source of pool.is === 'pool' ? pool.parts : (sources ?? [])) counted.add(source);
  }
}

/** The first division among a formula's sums and products. */
function divisionIn(formula: TypedExpression): ExpressionOf<'arithmetic'> | undefined {
  if (formula.is !== 'arithmetic') return undefined;
  if (formula.op === '/') return formula.left.type === 'number' ? formula : undefined;
  return ['+', '-', '*'].includes(formula.op)
    ? (divisionIn(formula.left) ?? divisionIn(formula.right))
    : undefined;
}

/** `value: dealt / 10`, which is seldom meant to be rounded for each character. */
function refuseRoundedMetric(problems: Problems, { entry, subject }: Metric): void {
  if (entry.kind !== 'value' || entry.over || !('expression' in subject)) return;
  const division = divisionIn(subject.expression);
  if (!division) return;
  const fix =
    division === subject.expression
      ? `write \`{ value: ${textAt(division.left.span)}, over: ${textAt(division.right.span)} }\``
      : 'leave the dividing to `over`';
  problems.error(
    "This may keep the fraction, or round each character's value down, which lowers the mean.",
    division.span,
    `To keep the fraction, ${fix}. To round down, put \`rounded: ${textAt(subject.expression.span)}\` under \`rules\`, and measure \`rounded\`.`,
  );
}

export function refuseTraps(problems: Problems, { metrics }: Program, nodes: TypedNode[]): void {
  refuseAmbiguousPools(problems, nodes);
  for (const metric of metrics) refuseRoundedMetric(problems, metric);
}
