// Whose a metric is, and how its formulas are read as them.
import { membersOf, type PlannedMetric } from '../../language/cohort.js';
import { footprintOf, hasAny, type Footprint } from '../../language/footprint.js';
import type { MemberKey } from '../../language/keys.js';
import type { Metric, TypedExpression } from '../../language/program.js';
import { ZERO } from '../builders.js';
import type { Expression } from '../model.js';
import { cellsRead } from '../walk.js';
import { eachSlot, split, splitForDice } from './characters.js';
import { lowerExpression } from './expressions.js';
import { outermostFrame } from './frame.js';
import type { Lowering } from './lowering.js';
import type { Owner } from './metric-cells.js';
import { EVERY_EFFECT } from './restrictions.js';
import type { Actor } from './roster.js';

export class MetricView {
  readonly metric: Metric;
  /** If the metric is each member's. */
  readonly members?: MemberKey[];
  /** Of the parts that are read as the run goes: not `given`, or a `by` that is read at the end. */
  readonly footprint: Footprint;

  constructor(
    private readonly lowering: Lowering,
    { metric, forEachMember }: PlannedMetric,
  ) {
    const { cohort } = lowering;
    const { subject, over, among, when, by, byAtEnd } = (this.metric = metric);
    if (forEachMember) this.members = cohort.members.flatMap(membersOf);
    this.footprint = footprintOf(cohort, cohort.members, [subject, over, among, when, !byAtEnd && by]);
  }

  /** Whether a member's reading could change after their end, and so must be taken then. Their own state cannot. */
  get movesOn(): boolean {
    const { members, metric, footprint } = this;
    return members !== undefined && (metric.entry.kind === 'ticks' || hasAny(footprint, 'others', 'time'));
  }

  forOwners(write: (owner: Owner) => void): void {
    const { roster } = this.lowering;
    if (this.members) eachSlot(this.lowering, roster.members, this.metric.entry.name.span, write);
    else write(roster.nobody);
  }

  bySide(actor: Owner, ofMember: (member: Actor) => void, ofOthers?: () => void): void {
    split(
      this.lowering,
      actor,
      ({ side }) => [side],
      (as, { side }) => (side === 'party' ? ofMember(as!) : ofOthers?.()),
    );
  }

  look(expression: TypedExpression, owner: Owner): Expression {
    const { lowering } = this;
    const { restrictions, storage, cohort } = lowering;
    return restrictions.forbidding('A metric', EVERY_EFFECT, expression.span, () =>
      storage.seeingDeparted(() =>
        splitForDice(
          lowering,
          owner,
          () => footprintOf(cohort, cohort.members, expression),
          (actor) => lowerExpression(lowering, expression, outermostFrame(actor)),
        ),
      ),
    );
  }

  subject(owner: Owner): Expression {
    const { subject } = this.metric;
    return 'expression' in subject ? this.look(subject.expression, owner) : ZERO;
  }

  /** The cells of the state that the metric merely shows, if that is all it does. */
  stateShown(): number[] | undefined {
    const { writer, roster } = this.lowering;
    const cells: number[] = [];
    for (const owner of this.members?.map((_, slot) => roster.actorAt(slot)) ?? [roster.nobody]) {
      const { statements, value } = writer.capture(() => this.subject(owner));
      if (statements.length > 0 || value.op !== 'cell') return undefined;
      cells.push(value.cell);
    }
    return cells;
  }

  /** Tells the storage which cells of foes to keep when they leave. */
  keepWhatItSees(): void {
    const { writer, storage } = this.lowering;
    const { subject, over, among, when, given, by } = this.metric;
    const parts = ['expression' in subject ? subject.expression : undefined, over, among, when, given, by];
    const size = writer.size;
    const { statements } = writer.capture(() =>
      this.forOwners((owner) => parts.forEach((part) => part && writer.variable('', this.look(part, owner)))),
    );
    writer.size = size;
    storage.keepAfterLeaving(cellsRead(statements));
  }
}
