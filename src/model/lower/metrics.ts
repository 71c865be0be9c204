// Metrics as ordinary code: the statements that bring their cells up to date at each reading.
import type { PlannedMetric } from '../../language/cohort.js';
import { hasAny } from '../../language/footprint.js';
import type { Metric } from '../../language/program.js';
import { arithmetic, choose, compare, logic, not, number, ONE, plus, read, ZERO } from '../builders.js';
import { OVER, TIME, type Expression, type Statement } from '../model.js';
import { cellsRead, holds, rewrite } from '../walk.js';
import type { Lowering, StageEdge } from './lowering.js';
import type { Owner } from './metric-cells.js';
import { MetricLayout, type LastReading } from './metric-layout.js';
import { MetricView } from './metric-view.js';
import type { Actor } from './roster.js';

/** One metric of one cohort. Making it writes the first values of its cells. */
export class MetricLowering {
  private readonly metric: Metric;
  private readonly view: MetricView;
  readonly layout: MetricLayout;

  constructor(
    private readonly lowering: Lowering,
    private readonly planned: PlannedMetric,
    isOneOfMany: boolean,
  ) {
    const { subject, moment } = (this.metric = planned.metric);
    const { observers } = lowering;
    this.view = new MetricView(lowering, planned);
    this.layout = new MetricLayout(lowering, planned, this.view, isOneOfMany);
    if ('rule' in subject)
      observers.atCall.set(subject.rule, [
        ...(observers.atCall.get(subject.rule) ?? []),
        (actor) => this.countCall(actor),
      ]);
    if (this.view.movesOn) observers.atEnd.push((member) => this.readAtOwnEnd(member));
    if (moment) observers.atStage.push((edge) => this.readAtEdge(edge));
    if (planned.seesFoes) this.view.keepWhatItSees();
  }

  get isForEachMember(): boolean {
    return this.view.members !== undefined;
  }

  /** From now on, a metric with `watch: always` is brought up to date after each write that it can see. */
  startWatching(): void {
    if (!this.metric.entry.watched) return;
    const { writer, observers } = this.lowering;
    const rememberAll = (): void =>
      this.view.forOwners((owner) =>
        this.whileActive(owner, () => this.onceFoesMet(() => this.remember(owner))),
      );
    const isOwnOnly = this.view.members && !hasAny(this.view.footprint, 'others');
    const watch = (written: Owner): void =>
      isOwnOnly ? this.view.bySide(written, (member) => this.remember(member)) : rememberAll();
    for (const cell of cellsRead(writer.capture(rememberAll).statements))
      observers.afterWrite.set(cell, [...(observers.afterWrite.get(cell) ?? []), watch]);
    observers.afterArrival.push(rememberAll);
  }

  /** The reading at tick 0 and after each tick. */
  read(owner: Owner): void {
    const { writer } = this.lowering;
    this.whileActive(
      owner,
      () => this.bringUpToDate(owner, read(OVER)),
      () =>
        this.layout.last &&
        writer.branch(this.isDue(owner, read(OVER)), () => this.take(owner, this.layout.last)),
    );
    // A fight in which the last member ends is over too. Without this, only survivors would say who won.
    if (this.layout.fightBegun !== undefined)
      writer.branch(logic('and', read(OVER), read(this.layout.fightBegun)), () =>
        this.takeOnce(owner, false),
      );
    const { given, byAtEnd } = this.metric;
    if (given || byAtEnd) writer.branch(read(OVER), () => this.readAtRunEnd(owner));
  }

  private whileActive(owner: Owner, write: () => void, ended?: () => void): void {
    const { writer, storage } = this.lowering;
    writer.branch(this.view.movesOn ? storage.isActive(owner!) : ONE, write, ended);
  }

  private onceFoesMet(write: () => void): void {
    this.lowering.writer.branch(this.layout.foesMet === undefined ? ONE : read(this.layout.foesMet), write);
  }

  private countCall(actor: Owner): void {
    const { writer, storage, cohort } = this.lowering;
    const { metric } = this;
    const { members } = this.view;
    const { cells, memory } = this.layout;
    const add = (owner: Owner): void =>
      cells.set(memory, owner, writer.checked('+', cells.get(memory!, owner), ONE, metric.entry.code.span));
    const addUntilEnd = (member: Owner): void => writer.branch(storage.isActive(member!), () => add(member));
    if (!cohort.isParty) return add(undefined);
    if (members && !this.planned.countsForAll) return this.view.bySide(actor, addUntilEnd);
    // A rule that only looks can be called on a member who has ended, and then it is no call of theirs.
    const addForParty = (): void => (members ? this.view.forOwners(addUntilEnd) : add(undefined));
    this.view.bySide(
      actor,
      (member) => writer.branch(not(storage.isActive(member)), addForParty),
      addForParty,
    );
  }

  /** `isLast` is whether no reading will follow. */
  private isDue(owner: Owner, isLast: Expression): Expression {
    const { at, when, moment } = this.metric;
    const time = read(TIME);
    if (moment) return ZERO;
    if (when) {
      const isOpen = not(this.layout.cells.get(this.layout.taken!, owner));
      return this.lowering.writer.shortCircuit('and', isOpen, () => this.view.look(when, owner));
    }
    if (at === undefined) return ONE;
    return logic('or', compare(time, '==', number(at)), logic('and', isLast, compare(time, '<', number(at))));
  }

  private bringUpToDate(owner: Owner, isLast: Expression): void {
    this.onceFoesMet(() => {
      this.advance(owner);
      this.lowering.writer.branch(this.isDue(owner, isLast), () => this.take(owner));
    });
  }

  private readAtOwnEnd(member: Actor): void {
    if (!this.layout.last) return this.bringUpToDate(member, ONE);
    this.onceFoesMet(() => {
      this.advance(member);
      this.keepLastReading(member, this.layout.last!);
    });
  }

  /** At the first start or end of the stage that the metric names. Foes are part of a fight's start. */
  private readAtEdge({ edge, name, endsTick }: StageEdge): void {
    const { moment, entry } = this.metric;
    if (name !== moment!.name) return;
    if (edge === 'start' && this.layout.fightBegun !== undefined)
      this.lowering.writer.set(this.layout.fightBegun, ONE);
    const wanted = moment!.edge === 'start' && this.planned.seesFoes ? 'arrival' : moment!.edge;
    if (edge === wanted)
      this.view.forOwners((owner) => this.takeOnce(owner, entry.kind !== 'ticks' || endsTick));
  }

  private takeOnce(owner: Owner, remembers: boolean): void {
    const { cells, taken } = this.layout;
    const readNow = (): void => {
      this.advance(owner, remembers);
      this.take(owner);
    };
    this.lowering.writer.branch(not(cells.get(taken!, owner)), () => {
      this.whileActive(
        owner,
        () => this.onceFoesMet(readNow),
        () => this.take(owner, this.layout.last),
      );
      cells.set(taken, owner, ONE);
    });
  }

  private readAtRunEnd(owner: Owner): void {
    const { writer } = this.lowering;
    const { given, by, byAtEnd } = this.metric;
    const { cells, foesMetByEnd } = this.layout;
    const canRead = foesMetByEnd === undefined ? ONE : read(foesMetByEnd);
    if (byAtEnd)
      writer.branch(canRead, () => cells.set(this.layout.group, owner, this.view.look(by!, owner)));
    const counts = writer.shortCircuit('and', canRead, () => (given ? this.view.look(given, owner) : ONE));
    writer.branch(not(counts), () => {
      for (const cell of [this.layout.counted, this.layout.value, this.layout.over])
        cells.set(cell, owner, ZERO);
    });
  }

  private isFirstReading(owner: Owner): Expression {
    return this.layout.begun === undefined
      ? compare(read(TIME), '==', ZERO)
      : not(this.layout.cells.get(this.layout.begun, owner));
  }

  /** What every reading does, whether the metric's value is due or not. */
  private advance(owner: Owner, remembers = true): void {
    const { by, byAtEnd } = this.metric;
    const { lowering } = this;
    const { cells } = this.layout;
    if (by && !byAtEnd)
      lowering.writer.branch(this.isFirstReading(owner), () =>
        cells.set(this.layout.group, owner, this.view.look(by, owner)),
      );
    if (remembers) this.remember(owner);
    cells.set(this.layout.begun, owner, ONE);
  }

  private remember(owner: Owner): void {
    const { writer, time } = this.lowering;
    const { cells, memory, reached } = this.layout;
    const { kind } = this.metric.entry;
    if (memory === undefined || kind === 'count') return;
    if (reached !== undefined) {
      return writer.branch(
        writer.shortCircuit('and', not(cells.get(reached, owner)), () => this.view.subject(owner)),
        () => {
          cells.set(reached, owner, ONE);
          cells.set(memory, owner, time);
        },
      );
    }
    const [subject, before] = [this.view.subject(owner), cells.get(memory, owner)];
    if (kind === 'ticks')
      cells.set(memory, owner, plus(before, logic('and', subject, compare(time, '>', ZERO))));
    else {
      const extreme = arithmetic(kind === 'peak' ? 'max' : 'min', before, subject);
      const isFirst = this.layout.startsFromFirstReading ? this.isFirstReading(owner) : ZERO;
      cells.set(memory, owner, choose(isFirst, subject, extreme));
    }
  }

  private current(owner: Owner): Expression {
    return this.layout.memory === undefined
      ? this.view.subject(owner)
      : this.layout.cells.get(this.layout.memory, owner);
  }

  /** An `among` may be there to guard the value from a fault. While it is false, a fault only means no reading. */
  private keepLastReading(member: Actor, last: LastReading): void {
    const { writer } = this.lowering;
    const { among, over } = this.metric;
    const { cells } = this.layout;
    const { statements } = writer.capture(() => {
      cells.set(last.value, member, this.current(member));
      if (over) cells.set(last.over, member, this.view.look(over, member));
      cells.set(last.time, member, read(TIME));
      cells.set(last.exists, member, ONE);
    });
    if (!among || !statements.some((statement) => holds(statement, ({ op }) => op === 'fault')))
      return writer.append(statements);
    const condition = writer.hold(this.view.look(among, member));
    writer.block((label) => {
      const guarded = (statement: Statement): Statement =>
        statement.op === 'fault'
          ? { op: 'if', condition, yes: [statement], no: [{ op: 'leave', label }] }
          : statement;
      writer.append(rewrite(statements, { statement: guarded }));
    });
  }

  /** `last` is given for a member who has ended. Then `among` sees the others as they are now, at the member's own time. */
  private take(owner: Owner, last?: LastReading): void {
    const { lowering } = this;
    const { cells, memory, reached, counted, value } = this.layout;
    const { writer, strategy } = lowering;
    const { among, over } = this.metric;
    const flag = (cell: number | undefined): Expression =>
      cell === undefined ? ONE : cells.get(cell, owner);
    const ifCounted = (give: () => Expression): Expression => writer.either(flag(counted), give, () => ZERO);
    const isAmong = (): Expression =>
      among
        ? lowering.atTime(last ? cells.get(last.time, owner) : lowering.time, () =>
            this.view.look(among, owner),
          )
        : ONE;
    const { aroundReading = (_, write) => write() } = strategy;
    aroundReading(lowering, () => {
      cells.set(this.layout.taken, owner, ONE);
      if (value !== undefined && value !== memory) {
        if (counted !== undefined)
          cells.set(
            counted,
            owner,
            writer.shortCircuit('and', logic('and', flag(last?.exists), flag(reached)), isAmong),
          );
        cells.set(
          value,
          owner,
          ifCounted(() => (last ? cells.get(last.value, owner) : this.current(owner))),
        );
      }
      if (over)
        cells.set(
          this.layout.over,
          owner,
          ifCounted(() => (last ? cells.get(last.over, owner) : this.view.look(over, owner))),
        );
    });
  }
}
