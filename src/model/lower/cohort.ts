// One cohort's whole run, from a checked program.
import { eventsOf } from '../../language/check/hooks.js';
import { sameMember } from '../../language/keys.js';
import { read, ZERO } from '../builders.js';
import { FATE, OVER, TIME, type MetricPlan, type Model, type Statement } from '../model.js';
import { findMovingBounds, keepBoundsOnCompanyAndTime } from './bounds.js';
import { eachSlot } from './characters.js';
import { followEndings, type PartyEndings } from './party-endings.js';
import { lowerHooks } from './hooks.js';
import type { Lowering } from './lowering.js';
import { MetricLowering } from './metrics.js';
import { RegimeLowering } from './regime.js';
import type { Schedule } from './schedule.js';
import { lowerFirstValues, lowerSharedValues, refreshFormulas, type FirstValues } from './start.js';
import { groupBy } from '../../language/collections.js';
import type { Metric } from '../../language/program.js';

/** Gives each cell that is an outcome its place among the readings, the charted ones first. */
function placeReadings(
  plans: MetricPlan[],
  regime: RegimeLowering | undefined,
): Pick<Model, 'readings' | 'charted' | 'metrics' | 'phases'> {
  const readings: number[] = [];
  const indexes = new Map<number, number>();
  const place = (cell: number): number =>
    indexes.get(cell) ?? indexes.set(cell, readings.push(cell) - 1).get(cell)!;
  const phases = regime && { reading: place(regime.shown), names: regime.names };
  const placePlan = ({
    value,
    over,
    counted,
  }: MetricPlan): Pick<MetricPlan, 'value' | 'over' | 'counted'> => ({
    value: place(value),
    over: over === undefined ? undefined : place(over),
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

/** The cohort's own plans and the hidden ones about endings, then each member's. */
function inOrderOfMembers(plans: MetricPlan[], endings: PartyEndings | undefined): MetricPlan[] {
  const members = endings?.party.members ?? [];
  const placeOf = ({ member, hidden, builtIn }: MetricPlan): number =>
    hidden && builtIn !== 'over' ? -1 : members.findIndex((each) => sameMember(each, member));
  return [...plans, ...(endings?.metrics ?? [])].sort((a, b) => placeOf(a) - placeOf(b));
}

/** The members of a larger family have no course over time. */
const MOST_CHARTED_IN_FAMILY = 100;

function inLargeFamilies(metrics: Metric[]): Set<Metric> {
  const families = groupBy(metrics, (metric) => metric.entry.family?.name ?? metric);
  return new Set(families.filter(({ length }) => length > MOST_CHARTED_IN_FAMILY).flat());
}

function readAll(lowering: Lowering, metrics: MetricLowering[]): void {
  const { roster, cohort } = lowering;
  const ofMembers = metrics.filter(({ isForEachMember }) => isForEachMember);
  for (const metric of metrics) if (!metric.isForEachMember) metric.read(roster.nobody);
  if (ofMembers.length > 0)
    eachSlot(lowering, roster.members, cohort.members[0].span, (member) =>
      ofMembers.forEach((metric) => metric.read(member)),
    );
}

export function lower(lowering: Lowering, schedule: Schedule, firstValues: FirstValues): Model {
  const { writer, loops, program, cohort, roster, storage } = lowering;
  const section = (write: () => void): Statement[] =>
    writer.capture(() => {
      loops.resetWork();
      write();
    }).statements;
  lowering.firstValues = firstValues;
  lowering.movingBounds = findMovingBounds(lowering);
  const regime = new RegimeLowering(lowering, schedule, firstValues);
  lowering.observers.afterArrival.push(() => keepBoundsOnCompanyAndTime(lowering));
  let metrics: MetricLowering[] = [];
  let endings: PartyEndings | undefined;

  const start = section(() => {
    for (const cell of [TIME, FATE, OVER]) writer.set(cell, ZERO);
    storage.seatMembers();
    regime.initialise();
    const many = inLargeFamilies(program.metrics);
    metrics = cohort.metrics.map(
      (planned) => new MetricLowering(lowering, planned, many.has(planned.metric)),
    );
    if (cohort.isParty)
      endings = followEndings(
        lowering,
        metrics.flatMap(({ layout }) => layout.plans),
      );
    lowerSharedValues(lowering, firstValues);
    lowerFirstValues(lowering, roster.members, firstValues);
    lowerHooks(lowering, eventsOf(program.scenario.clock).start, roster.members);
    // Until now the characters were half built.
    for (const metric of metrics) metric.startWatching();
    regime.begin();
  });
  const tick = section(() => regime.tick());
  const reading = section(() => {
    refreshFormulas(lowering);
    const [once, always] = [true, false].map((wanted) =>
      metrics.filter((metric) => metric.layout.needsOnlyLastReading === wanted),
    );
    readAll(lowering, always);
    if (once.length > 0) writer.branch(read(OVER), () => readAll(lowering, once));
  });
  tick.push(...writer.capture(() => lowering.strategy.afterTick?.(lowering)).statements);
  const { points, timeline } = schedule;
  const plans = inOrderOfMembers(
    metrics.flatMap(({ layout }) => layout.plans),
    endings,
  );
  const model: Model = {
    cells: writer.cells,
    start,
    tick,
    reading,
    ...placeReadings(plans, timeline ? undefined : regime),
    points,
    timeline,
    fates: endings?.fates ?? program.fates,
    party: endings?.party,
    characters: writer.takesNotes && !roster.isSolo ? roster.names : undefined,
  };
  return lowering.strategy.finish?.(lowering, model) ?? model;
}
