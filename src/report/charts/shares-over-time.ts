// Shares of a cohort as time passes: its fates and phases stacked, and chances and first times as curves.
import { formatCount } from '../figures.js';
import type { CohortResult, MetricResult } from '../../stats/result.js';
import { tip, withMeta, type Chart, type ChartMeta, type ChartRow } from './chart.js';
import { highestIn, rounded, versionsOf } from '../outcome.js';
import { capitalised, listed, spoken } from '../words.js';
import type { ShownMetric, ShownResult, ShownCohort } from '../outcome.js';
import { COLOURS, SERIES } from './theme.js';
import { measureAxis, only, seriesColour, seriesDash, SHARE_FORMAT } from './panels.js';
import { drawnPlaces, phaseAt, tabledPlaces, timeSpec } from './time-frame.js';

type Shares = (number | null)[];

interface SharesPanel {
  name: string;
  now: CohortResult;
  /** One for each series. */
  lines: Shares[];
  /** For each line, whether it does not apply to this cohort, as a member's fate does not to a party. */
  lacks?: boolean[];
  /** The tick to which the last shares are drawn on, if the cohort's runs are over before it. */
  heldUntil?: number;
  ghosts: { series: string; ticks: number[]; shares: Shares }[];
}

function rowsOf(
  { name: cohort, now, lines, ghosts, heldUntil = 0 }: SharesPanel,
  series: string[],
  panels: number,
): ChartRow[] {
  const drawn = drawnPlaces(now, panels).flatMap((index): ChartRow[] => {
    const tick = now.ticks[index];
    const shares = lines.map((line) => rounded(line[index]));
    const together = Object.fromEntries(shares.map((share, order) => [`share${order}`, share]));
    return [
      ...shares.map((share, order) => ({ cohort, tick, series: series[order], share })),
      { cohort, tick, backdrop: 'tooltip', phase: phaseAt(now, tick), ...together },
    ];
  });
  const before = ghosts.flatMap(({ series, ticks, shares }) =>
    drawnPlaces({ ...now, ticks }, panels).map((index) => ({
      cohort,
      tick: ticks[index],
      series,
      share: rounded(shares[index]),
      backdrop: 'before',
    })),
  );
  const held = heldUntil > now.ticks.at(-1)! ? lines : [];
  const after = held.map((line, order) => ({
    cohort,
    tick: heldUntil,
    series: series[order],
    share: rounded(line[now.ticks.length - 1]),
  }));
  return [...drawn, ...after, ...before];
}

function plotted(
  { clock, shareText, sampled }: ShownResult,
  panels: SharesPanel[],
  series: string[],
  layers: object[],
  headings: ChartMeta['headings'],
): Pick<Chart, 'spec' | 'table'> {
  const rows = panels.flatMap((panel) => rowsOf(panel, series, panels.length));
  const tips = series.map((name, order) => tip(`share${order}`, name, SHARE_FORMAT));
  const named = (name: string): string[] => (panels.length > 1 ? [name] : []);
  // Many of these are certain, such as that nobody has ended at the start, so none is hedged as "under 0.08%".
  const cell = (share: number | null): string =>
    share === 0 ? '0%' : (share ?? 0) > 1 - 1e-12 ? '100%' : shareText(share);
  const tabled = panels.flatMap(({ name, now, lines, lacks }) =>
    tabledPlaces(now, panels.length).map((index) => [
      ...named(name),
      now.ticks[index],
      ...lines.map((line, order) => (lacks?.[order] ? '–' : cell(line[index]))),
    ]),
  );
  return {
    spec: withMeta(timeSpec({ clock, panels, rows, layers, hover: { backdrop: 'tooltip', tips } }), {
      headings,
    }),
    table: {
      columns: [...named('Cohort'), capitalised(clock), ...series],
      rows: tabled,
      note: sampled ? `Shares of the ${formatCount(sampled)} that were sampled.` : undefined,
    },
  };
}

const SHARE = measureAxis('share', true);

function totalOf(lines: Shares[], { ticks }: CohortResult): Shares {
  return ticks.map((_, index) => lines.reduce((sum, line) => sum + (line[index] ?? 0), 0));
}

// Fates and phases take the colours in another order, so that they are not mistaken for cohorts.
const PART_COLOURS = {
  fate: [6, 3, 4, 5, 2, 1, 0],
  phase: [5, 4, 2, 3, 0, 1, 6],
  member: [0, 4, 2, 3, 5, 1, 6],
};

/** Drops the parts that are always empty. If more remain than there are colours, the last ones are merged. */
export function stacked(
  outcome: ShownResult,
  part: keyof typeof PART_COLOURS,
  partsOf: (cohort: CohortResult) => [string, Shares][],
  ghostOf: (subject: ShownCohort) => SharesPanel['ghosts'] = () => [],
): Pick<Chart, 'spec' | 'table'> | undefined {
  const { cohorts } = outcome;
  const parts = versionsOf(cohorts).flatMap(partsOf);
  const seen = new Set(parts.filter(([, shares]) => shares.some(Boolean)).map(([name]) => name));
  const names = [...new Set(parts.map(([name]) => name))].filter((name) => seen.has(name));
  if (names.length === 0) return undefined;
  const groups = names.map((name) => [name]);
  if (groups.length > SERIES.length) groups.push(groups.splice(SERIES.length - 1).flat());
  const series = groups.map((group) => (group.length > 1 ? `${group.length} others` : spoken(group[0])));
  const last = cohorts.reduce((latest, { now }) => Math.max(latest, now.ticks.at(-1)!), 0);
  const panels = cohorts.map((subject) => {
    const own = new Map(partsOf(subject.now));
    const lines = groups.map((group) =>
      totalOf(
        group.map((name) => own.get(name) ?? []),
        subject.now,
      ),
    );
    const lacks = groups.map((group) => !group.some((name) => own.has(name)));
    // Those who met a fate still have, after their cohort's last run is over.
    return {
      ...subject,
      lines,
      lacks,
      ghosts: ghostOf(subject),
      ...(part === 'fate' && { heldUntil: last }),
    };
  });
  const areas = {
    transform: [...only(null), { calculate: "indexof(domain('color'), datum.series)", as: 'order' }],
    mark: { type: 'area', opacity: 0.88 },
    encoding: {
      y: SHARE,
      color: {
        ...seriesColour(
          series,
          PART_COLOURS[part].map((index) => SERIES[index]),
        ),
        legend: { title: null },
      },
      order: { field: 'order' },
    },
  };
  const ghost = {
    transform: only('before'),
    mark: { type: 'line', color: COLOURS.ghost, strokeDash: [4, 3] },
    encoding: { y: SHARE },
  };
  return plotted(
    outcome,
    panels,
    series,
    panels.some(({ ghosts }) => ghosts.length > 0) ? [areas, ghost] : [areas],
    { series: part },
  );
}

export function fatesChart(outcome: ShownResult): Chart | undefined {
  const ghostOf = ({ before }: ShownCohort): SharesPanel['ghosts'] =>
    before
      ? [{ series: 'ended', ticks: before.ticks, shares: totalOf(Object.values(before.fates), before) }]
      : [];
  const ends = (subject: ShownCohort): boolean => versionsOf([subject]).some(({ ended }) => ended > 0);
  const cohorts = outcome.cohorts.filter(ends);
  const spared = outcome.cohorts
    .filter((subject) => !ends(subject) && !subject.now.members)
    .map(({ name }) => name);
  const plot = stacked({ ...outcome, cohorts }, 'fate', ({ fates }) => Object.entries(fates), ghostOf);
  const whose = cohorts.length === 1 && spared.length > 0 ? ` of ${cohorts[0].name}` : '';
  const others = spared.length > 4 ? `the other ${spared.length} cohorts` : listed(spared);
  const ofParties = cohorts.some(({ now }) => now.members) ? ' A party’s ends with its last member’s.' : '';
  const note = `The share${whose} whose run has ended by each ${outcome.clock}, stacked by how it ended.${ofParties}`;
  return plot && { title: 'Fates', note: others ? `${note} Nobody ends early in ${others}.` : note, ...plot };
}

export function phasesChart(outcome: ShownResult): Chart | undefined {
  // No tick has been spent anywhere at tick 0, so the first reading stands in for it.
  const partsOf = ({ phases = {} }: CohortResult): [string, Shares][] =>
    Object.entries(phases).map(([name, shares]) => [name, shares.with(0, shares[0] || (shares[1] ?? 0))]);
  const cohorts = outcome.cohorts.filter(({ now }) => now.phases);
  const plot = stacked({ ...outcome, cohorts }, 'phase', partsOf);
  const note =
    'They move on at their own pace. This is the share in each phase; the rest have ended or finished.';
  return plot && { title: 'Where they are', note, ...plot };
}

/** The share who have reached a `first` by each tick. A bin counts once its last tick has come. */
function reachedBy(ticks: number[], { distribution, reached = 1 }: MetricResult): Shares {
  const [highest, shares] = distribution ? [highestIn(distribution), distribution.shares] : [[], []];
  let [next, sum] = [0, 0];
  return ticks.map((tick) => {
    while (next < highest.length && Math.min(highest[next], ticks.at(-1)!) <= tick) sum += shares[next++];
    return Math.min(1, sum) * reached;
  });
}

/** A `chance` or a `first`. Cohorts share one plot when there are few, and they keep the same calendar. */
export function curveChart(outcome: ShownResult, metric: ShownMetric): Chart | undefined {
  const { clock, cohorts } = outcome;
  const sharesOf = ({ ticks, metrics }: CohortResult): Shares =>
    metric.kind === 'first'
      ? reachedBy(ticks, metrics[metric.name])
      : (metrics[metric.name].course?.estimate ?? []);
  if (!versionsOf(cohorts).some((cohort) => sharesOf(cohort).some(Boolean))) return undefined;
  const calendars = new Set(cohorts.map(({ now }) => JSON.stringify([now.ticks, now.timeline])));
  const together = cohorts.length <= SERIES.length && calendars.size === 1;
  const seriesOf = (name: string): string => (together ? name : spoken(metric.name));
  const panels = (together ? [cohorts] : cohorts.map((subject) => [subject])).map((group) => ({
    name: together ? 'all' : group[0].name,
    now: group[0].now,
    lines: group.map(({ now }) => sharesOf(now)),
    ghosts: group.flatMap(({ name, before }) =>
      before ? [{ series: seriesOf(name), ticks: before.ticks, shares: sharesOf(before) }] : [],
    ),
  }));
  const series = [...new Set(cohorts.map(({ name }) => seriesOf(name)))];
  const encoding = { y: SHARE, color: seriesColour(series), strokeDash: seriesDash(series) };
  const layers = [
    { transform: only('before'), mark: { type: 'line', opacity: 0.3 }, encoding },
    { transform: only(null), mark: 'line', encoding },
  ];
  const [title, reading] =
    metric.kind === 'first'
      ? [`Time to ${spoken(metric.name)}`, `The share who have reached it by each ${clock}.`]
      : [`${capitalised(spoken(metric.name))} over time`, `The share for whom it holds at each ${clock}.`];
  return {
    title,
    note: reading,
    ...plotted(
      outcome,
      panels,
      series,
      layers.slice(cohorts[0].before ? 0 : 1),
      together ? { cohort: null, series: 'cohort' } : { series: null },
    ),
  };
}
