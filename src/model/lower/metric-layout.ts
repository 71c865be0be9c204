// The cells that one metric needs, and the plans by which engines read them.
import { LEAST, MOST } from '../../language/arithmetic.js';
import { isFight, type PlannedMetric } from '../../language/cohort.js';
import { footprintOf, hasAny } from '../../language/footprint.js';
import type { Metric } from '../../language/program.js';
import { ONE, ZERO } from '../builders.js';
import { FLAG, TIME, type MetricPlan } from '../model.js';
import { shownAs, type Lowering } from './lowering.js';
import { MetricCells } from './metric-cells.js';
import type { MetricView } from './metric-view.js';

/** What a member's metric came to at their own end, where it is only known later whether they count. */
export interface LastReading {
  /** A flag: whether there was one. */
  exists: number;
  time: number;
  value: number;
  over: number;
}

/** Making it writes the first values of its cells. */
export class MetricLayout {
  private readonly metric: Metric;
  readonly cells: MetricCells;
  /** The running peak, low or count, or the tick of a `first`. */
  readonly memory?: number;
  readonly reached?: number;
  /** For `when`, and the start or end of a stage: whether it has been read. */
  readonly taken?: number;
  /** For the end of a fight: whether the fight has begun. */
  readonly fightBegun?: number;
  /** For a metric that waits for foes: whether they have come, and whether it has had a reading. */
  readonly foesMet?: number;
  readonly begun?: number;
  /** Whether the foes have come that the parts read at the end wait for. */
  readonly foesMetByEnd?: number;
  readonly last?: LastReading;
  /** The cells of a state that the metric merely shows. */
  private readonly shown?: number[];
  readonly value?: number;
  readonly over?: number;
  readonly counted?: number;
  readonly group?: number;

  constructor(
    private readonly lowering: Lowering,
    { metric, forEachMember, awaits, awaitsByEnd }: PlannedMetric,
    private readonly view: MetricView,
    /** Whether it is one of too many to chart, as the shares of a large kind are. */
    private readonly isOneOfMany: boolean,
  ) {
    const { entry, over, among, when, at, moment, given, by } = (this.metric = metric);
    const { kind } = entry;
    const { writer, cohort } = lowering;
    const cells = (this.cells = new MetricCells(writer, entry.name.text, view.members?.length));
    if (kind !== 'chance' && kind !== 'value') {
      const range = kind === 'ticks' && forEachMember ? writer.cells[TIME].range : undefined;
      const extreme = kind === 'peak' ? LEAST : kind === 'lowest' ? MOST : 0;
      this.memory = cells.make(this.startsFromFirstReading ? 0 : extreme, range);
    }
    if (kind === 'first') this.reached = cells.make(0, FLAG);
    if (when || moment) this.taken = cells.make(0, FLAG);
    if (moment?.edge === 'end' && isFight(cohort.program.regime, moment.name)) {
      this.fightBegun = writer.cell('fight begun', 'metric', FLAG);
      writer.set(this.fightBegun, ZERO);
    }
    if (by) this.group = cells.make(0);
    if (over) this.over = cells.make(0);
    if (awaits) [this.foesMet, this.begun] = [this.flagArrival(awaits), cells.make(0, FLAG)];
    if (awaitsByEnd) this.foesMetByEnd = this.flagArrival(awaitsByEnd);
    const amongOthers = among && hasAny(footprintOf(cohort, cohort.members, among), 'others');
    if (view.movesOn && !when && (moment || amongOthers)) {
      const [exists, time] = [cells.make(0, FLAG), cells.make(0, writer.cells[TIME].range)];
      this.last = { exists, time, value: cells.make(0), over: cells.make(0) };
    }
    const isPartial = among || when || moment || given || awaitsByEnd || (awaits && kind !== 'first');
    const isDirect = !isPartial && at === undefined;
    if (isDirect && this.memory === undefined && !view.movesOn) this.shown = view.stateShown();
    if (!this.shown) this.value = (isDirect ? this.memory : undefined) ?? cells.make(0);
    this.counted = isDirect ? this.reached : isPartial || kind === 'first' ? cells.make(0, FLAG) : undefined;
  }

  /** Whether the readings before the last can be left out. */
  get needsOnlyLastReading(): boolean {
    const { at, when, by } = this.metric;
    return this.isOneOfMany && this.memory === undefined && at === undefined && !when && !by;
  }

  /** Its plans, with cells where the indexes among the readings will be. */
  get plans(): MetricPlan[] {
    const { entry, at, moment, when, among, given, by, byAtEnd } = this.metric;
    const name = entry.name.text.normalize();
    const settlesOnce = when || moment || (entry.kind === 'first' && !among);
    const plans = (this.view.members ?? [undefined]).map((member, slot): MetricPlan => ({
      name,
      member,
      kind: entry.kind,
      value: this.shown?.[slot] ?? this.value! + slot,
      over: this.over === undefined ? undefined : this.over + slot,
      counted: this.counted === undefined ? undefined : this.counted + slot,
      by: by && { group: this.group! + slot, text: entry.by!.text.trim(), shown: shownAs(by.type) },
      charted: entry.kind !== 'first' && at === undefined && !when && !moment && !given && !this.isOneOfMany,
      settles: given || byAtEnd ? undefined : (at ?? (settlesOnce ? 'once counted' : undefined)),
      ...(member && (this.last || moment || given || byAtEnd) && { outlastsMember: true }),
    }));
    return plans.flatMap((plan): MetricPlan[] => {
      if (plan.over === undefined || !plan.charted) return [plan];
      const denominator = { builtIn: 'over', hidden: true, kind: 'value', value: plan.over } as const;
      return [{ ...plan, ...denominator, over: undefined, by: undefined }, plan];
    });
  }

  get startsFromFirstReading(): boolean {
    return !!this.lowering.strategy.startsFromFirstReading && !this.metric.entry.watched;
  }

  /** A flag that is set by the first `against` that lists one of these foes. */
  private flagArrival(names: string[]): number {
    const { writer, observers } = this.lowering;
    const cell = writer.cell('foes met', 'metric', FLAG);
    writer.set(cell, ZERO);
    observers.atArrival.push((_, lists) => writer.branch(lists(names), () => writer.set(cell, ONE)));
    observers.atSummons.push(
      ({ side, role }) => side === 'foes' && names.includes(role.name!) && writer.set(cell, ONE),
    );
    return cell;
  }
}
