import type { CompareResult, Comparison, Difference } from '../../study/results.js';
import { tip, type Chart } from '../chart.js';
import { facets } from '../charts/panels.js';
import { formatEstimate } from '../figures.js';
import { changeLayers, changeRow, LONGEST_LABEL } from './changes.js';
import { changeCell, csvOf, isClear, listed, nameOf, readingCell, tableOf, withoutIdle } from './view.js';
import type { Sheet, View } from './view.js';

/** A difference, and whose it is. */
type Line = Difference & { name: string };

/** For choosing what to tell first: shares by their points, means by their part of the whole. */
function weightOf({ isShare, before, after, change }: Difference): number {
  return Math.abs(change.estimate!) / (isShare ? 1 : Math.abs(before.estimate!) + Math.abs(after.estimate!));
}

function sentence({ name, differences }: Comparison, isExact: boolean): string {
  const clear = differences.filter(({ change }) => isClear(change)).sort((a, b) => weightOf(b) - weightOf(a));
  if (clear.length === 0)
    return `${name}: no change ${isExact ? 'in any figure' : 'stands out from sampling noise'}.`;
  const [{ before, after, change, isShare }] = clear;
  const [from, to] = [before, after].map((side) => formatEstimate(side, isShare));
  const way = change.estimate! > 0 ? 'rises' : 'falls';
  return `${name}: ${nameOf(clear[0])} ${way} from ${from} to ${to}${clear.length > 1 ? ', the largest change' : ''}.`;
}

function sheetOf(base: string, { name, changed }: Comparison, lines: Line[]): Sheet {
  const changes = changed.map(({ param, before, after }) => `${param} ${before} to ${after}`);
  const isDoubtful = ({ change }: Line): boolean =>
    change.estimate !== null && change.estimate !== 0 && !isClear(change);
  return {
    heading: changes.length > 0 ? `${name} (${listed(changes, 4)})` : name,
    columns: ['', base, name, 'change'],
    rows: lines.map((line) => {
      const change = changeCell(line.change, line.isShare);
      const sides = [line.before, line.after].map((side) => readingCell(side, line.isShare).text);
      return [nameOf(line), ...sides, isDoubtful(line) ? { ...change, text: `~ ${change.text}` } : change];
    }),
    keys: 1,
    note: lines.some(isDoubtful) ? '~ may be nothing but sampling noise.' : undefined,
  };
}

function chartOf(base: string, lines: Line[], isShare: boolean): Chart {
  const differs = (part: (line: Line) => string): boolean => new Set(lines.map(part)).size > 1;
  const parts = [({ name }: Line) => name, ({ cohort }: Line) => cohort];
  const telling = parts.some(differs) ? parts.filter(differs) : [parts[0]];
  const labelOf = (line: Line): string => telling.map((part) => part(line)).join(': ');
  const rows = lines.map((line) => ({
    metric: line.metric,
    label: labelOf(line),
    ...changeRow(line.change, isShare),
  }));
  const labels = [...new Set(rows.map(({ label }) => label))];
  const tooltip = [tip('label', 'For'), tip('metric', 'Metric'), tip('reads', 'Change')];
  const view = {
    height: labels.length * (labels.length > 9 ? 18 : 26),
    layer: changeLayers({ labels, title: null, size: 14, tooltip }),
  };
  const axis = 16 + Math.min(LONGEST_LABEL, 7 * Math.max(...labels.map(({ length }) => length)));
  const metrics = [...new Set(rows.map(({ metric }) => metric))];
  const whiskers = lines.some(({ change }) => change.characters)
    ? ' A whisker is the 95% interval of the change.'
    : '';
  const cells = lines.map((line) => [labelOf(line), line.metric, changeCell(line.change, isShare)]);
  return {
    title: isShare ? 'Changes in chances, in points' : 'Changes in means',
    note: `Against ${base === 'as written' ? 'the scenario as written' : base}. Each panel has its own scale.${whiskers}`,
    spec: facets(rows, 'metric', metrics, view, {
      resolve: { scale: { x: 'independent' } },
      usermeta: { axis, narrowest: 170 },
    }),
    table: tableOf({ heading: '', columns: ['', 'metric', 'change'], rows: cells, keys: 2 }),
  };
}

export function compareView({ base, comparisons, method }: CompareResult): View {
  const lines = comparisons.flatMap(({ name, differences }) =>
    differences.map((each) => ({ ...each, name })),
  );
  const { shown, notes } = withoutIdle(
    lines,
    ({ before, after }) => before.estimate === 0 && after.estimate === 0,
  );
  const linesOf = ({ name }: Comparison): Line[] => shown.filter((line) => line.name === name);
  return {
    kind: 'Comparison',
    lead: comparisons.map((comparison) => sentence(comparison, method === 'exact')),
    sheets: comparisons.map((comparison) => sheetOf(base, comparison, linesOf(comparison))),
    notes,
    charts: () =>
      [true, false].flatMap((isShare) => {
        const some = shown.filter((line) => line.isShare === isShare && line.change.estimate !== null);
        return some.length > 0 ? [chartOf(base, some, isShare)] : [];
      }),
    csv: () =>
      lines.map(({ name, cohort, metric, before, after, change }) => ({
        ...{ name, cohort, metric, ...csvOf(before, 'before'), ...csvOf(after, 'after') },
        ...{ ...csvOf(change, 'change'), characters: change.characters },
      })),
  };
}
