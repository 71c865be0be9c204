// One cohort's whole run, from a checked program.
import { ZERO } from './expressions.js';
import { lowerDeed } from './lower-calls.js';
import { Meter } from './lower-metrics.js';
import { Regime } from './lower-regime.js';
import { lowerFirstValue, refreshFormulas, type FirstValue } from './lower-start.js';
import type { Lowering } from './lowering.js';
import { FATE, OVER, TIME, type MetricPlan, type Model, type Statement } from './model.js';
import type { Schedule } from './schedule.js';

/** Gives each cell that is an outcome its place among the readings, the charted ones first. */
function placeReadings(
  plans: MetricPlan[],
  regime: Regime | undefined,
): Pick<Model, 'readings' | 'charted' | 'metrics' | 'phases'> {
  const readings: number[] = [];
  const place = (cell: number): number =>
    readings.includes(cell) ? readings.indexOf(cell) : readings.push(cell) - 1;
  const phases = regime && { reading: place(regime.shown), names: regime.names };
  const placePlan = ({ value, counted }: MetricPlan): Pick<MetricPlan, 'value' | 'counted'> => ({
    value: place(value),
    counted: counted === undefined ? undefined : place(counted),
  });
  plans.filter(({ charted }) => charted).forEach(placePlan);
  const charted = readings.length;
  const metrics = plans.map((plan) => ({
    ...plan,
    ...placePlan(plan),
    by: plan.by && { ...plan.by, group: place(plan.by.group) },
  }));
  return { readings, charted, metrics, phases };
}

export function lower(lowering: Lowering, schedule: Schedule, firstValues: FirstValue[]): Model {
  const { writer, loops, program } = lowering;
  const section = (write: () => void): Statement[] =>
    writer.capture(() => {
      loops.resetWork();
      write();
    }).statements;
  const hooks = (moment: keyof typeof program.hooks): void =>
    program.hooks[moment].forEach((body) => lowerDeed(lowering, body));
  const regime = new Regime(lowering, schedule);
  let meters: Meter[] = [];

  const start = section(() => {
    for (const cell of [TIME, FATE, OVER]) writer.set(cell, ZERO);
    regime.initialise();
    meters = program.metrics.map((metric) => new Meter(lowering, metric));
    for (const first of firstValues) lowerFirstValue(lowering, first);
    for (const meter of meters) meter.startWatching();
    hooks('start');
    regime.begin();
  });
  const tick = section(() => regime.tick(hooks));
  const reading = section(() => {
    refreshFormulas(lowering);
    for (const meter of meters) meter.read();
  });
  const { points, timeline } = schedule;
  const outcomes = placeReadings(
    meters.map(({ cells }) => cells),
    timeline ? undefined : regime,
  );
  return { cells: writer.cells, start, tick, reading, ...outcomes, points, timeline, fates: program.fates };
}
