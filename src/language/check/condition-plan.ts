// Which conditions one cohort's run can apply, what each can count, and the state that they are kept in.
import { rootsOf, type Participants } from '../cohort.js';
import {
  CLEARED,
  codeIn,
  codeOf,
  countingOf,
  NOBODY,
  type Condition,
  type ConditionPlan,
  type ConditionStates,
  type Counting,
  type Dependencies,
  type UsedCondition,
} from '../conditions.js';
import { footprintOf, hasAny, nodesReached } from '../footprint.js';
import type { ExpressionOf, Local, State, TypedExpression, TypedStatement, Type } from '../program.js';
import { constant, domainOf } from '../types.js';
import { conditionKind, requireEventHappens } from './conditions.js';
import { eventsOf } from './hooks.js';
import type { Checker } from './scope.js';

type CheckedNode = TypedExpression | TypedStatement;

/** Every node that some code leads to, as whoever runs it, without entering any condition's keys. */
function reachedFrom(cast: Participants, code: object): CheckedNode[] {
  return nodesReached(cast, [cast.common, ...cast.members, ...cast.foes], code);
}

/** Finds the conditions that a term can give, whatever order the code runs in. */
class ConditionFlow {
  private readonly given = new Map<Local | State, TypedExpression[]>();

  constructor(
    private readonly cast: Participants,
    private readonly kind: Type,
    nodes: CheckedNode[],
  ) {
    for (const { state, value } of this.sheets.flatMap(({ entries }) => entries)) this.give(state, value);
    for (const node of nodes) {
      if (node.is === 'let') this.give(node.local, node.value);
      if (node.is === 'assign')
        this.give(node.target.is === 'local' ? node.target.local : node.target.state, node.value);
      if (node.is !== 'call') continue;
      for (const { local, default: usual } of node.rule.args)
        this.give(local, node.given.find((each) => each.local === local)?.value ?? usual!);
    }
  }

  valuesOf(term: TypedExpression): Condition[] {
    const { conditions } = this.cast.program;
    const terms = new Set([term]);
    const found = new Set<number>();
    for (const each of terms) {
      if (each.is === 'constant') found.add(each.value);
      else {
        const sources = this.sourcesOf(each);
        if (!sources) return conditions;
        for (const source of sources) terms.add(source);
      }
    }
    return conditions.filter(({ index }) => found.has(index));
  }

  private get sheets(): Participants['common'][] {
    return [this.cast.common, ...this.cast.members, ...this.cast.foes];
  }

  private give(holder: Local | State, value: TypedExpression): void {
    if (holder.type !== this.kind) return;
    if (!this.given.has(holder)) this.given.set(holder, []);
    this.given.get(holder)!.push(value);
  }

  /** The terms that a term takes its value from. Nothing if it may be any, as a rule that best play decides may. */
  private sourcesOf(term: TypedExpression): TypedExpression[] | undefined {
    switch (term.is) {
      case 'param':
        return this.sheets.flatMap(({ params }) => params.get(term.param) ?? term.param.values);
      case 'state':
        return [...term.state.starts, ...(this.given.get(term.state) ?? [])];
      case 'local':
        return this.given.get(term.local);
      case 'choose':
        return [term.yes, term.no];
      case 'match':
        return term.arms.map(({ body }) => body);
      default:
        return undefined;
    }
  }
}

/** Each `apply` and `clear` that the run can reach, with the conditions that it can be given. */
function operationsOf(cast: Participants, kind: Type): Map<ExpressionOf<'condition'>, Condition[]> {
  const roots = rootsOf(cast);
  // A condition's own keys are reached only once something can apply it.
  for (let applied: Condition[] = []; ;) {
    const nodes = reachedFrom(cast, [roots, applied.map(codeIn)]);
    const flow = new ConditionFlow(cast, kind, nodes);
    const operations = new Map(
      nodes.flatMap((node) =>
        node.is === 'condition' && (node.op === 'apply' || node.op === 'clear')
          ? [[node, flow.valuesOf(node.condition)] as const]
          : [],
      ),
    );
    const found = new Set([...operations].flatMap(([{ op }, given]) => (op === 'apply' ? given : [])));
    if (found.size === applied.length) return operations;
    applied = [...found];
  }
}

function dependenciesOf(cast: Participants, condition: Condition, holds: TypedExpression): Dependencies {
  const { conditions } = cast.program;
  const found: Dependencies = {
    states: new Set(),
    conditions: new Set(),
    others: false,
    time: false,
    source: false,
  };
  // State moves with its bounds, so what they read counts too.
  const terms = new Set([holds]);
  for (const term of terms) {
    for (const node of reachedFrom(cast, term)) {
      if (node.is === 'time') found.time = true;
      if (node.is === 'local' && node.local === condition.source) found.source = true;
      if (node.is === 'deck') found.states.add(node.kind.deck!().left);
      if (node.is === 'state') {
        found.states.add(node.state);
        for (const bound of Object.values(node.state.bounds())) if (bound) terms.add(bound);
      }
      if (node.is !== 'condition') continue;
      const read = node.condition.is === 'constant' ? [conditions[node.condition.value]] : conditions;
      for (const each of read) found.conditions.add(each);
      if (node.op === 'source' && !node.of && read.length === 1 && read[0] === condition) found.source = true;
    }
    found.others ||= hasAny(footprintOf(cast, [...cast.members, ...cast.foes], term), 'others');
  }
  found.others ||= found.source;
  return found;
}

function statesFor(stored: Condition[], members: string[]): ConditionStates {
  const [{ span }] = stored;
  const per = [domainOf({ name: 'condition', members: stored.map(({ index }) => members[index]) })];
  const stateOf = (name: string, type: Type = 'number', start = 0): State => ({
    name: `${name}()`,
    span,
    assumed: false,
    type,
    per,
    starts: stored.map(() => constant(type, start, span)),
    shared: false,
    hidden: true,
    bounds: () => ({}),
  });
  return {
    stacks: stateOf('stacks'),
    left: stateOf('left'),
    counting: stateOf('counting'),
    source: stateOf('source', 'character', NOBODY),
  };
}

/** Whether clearing it is all that ever has to be done about it, so that one loop can serve all such conditions. */
export function isPlain(condition: Condition): boolean {
  return !condition.while && !condition.hooks.has(CLEARED);
}

/** Nothing, if the run can apply no condition. */
function planConditions(checker: Checker, cast: Participants): ConditionPlan | undefined {
  const kind = conditionKind(checker);
  if (!kind || checker.problems.errors.length > 0) return undefined;
  const operations = operationsOf(cast, kind);
  const { tickEnd } = eventsOf(checker.clock);
  const countings = new Map<Condition, Counting[]>();
  for (const [operation, given] of operations) {
    for (const condition of operation.op === 'apply' ? given : []) {
      const counting = countingOf(operation, condition, tickEnd);
      countings.set(condition, (countings.get(condition) ?? []).concat(counting ?? []));
    }
  }
  const applied = cast.program.conditions.filter((condition) => countings.has(condition));
  if (applied.length === 0) return undefined;
  const counted = new Set([...countings.values()].flat());
  for (const counting of counted)
    requireEventHappens(checker, cast.program.scenario, counting, 'this count cannot run out');
  const events = [...new Set([...counted].map(({ event }) => event))];
  const stored = [...applied.filter(isPlain), ...applied.filter((condition) => !isPlain(condition))];
  const used = applied.map((condition): UsedCondition => ({
    condition,
    offset: stored.indexOf(condition),
    countings: new Set(countings.get(condition)!.map((counting) => codeOf(events, counting))),
    dependencies: condition.while && dependenciesOf(cast, condition, condition.while),
  }));
  const clearing = applied.flatMap(({ hooks }) => hooks.get(CLEARED) ?? []);
  return {
    used,
    states: statesFor(stored, kind.members),
    events,
    candidates: new Map(
      [...operations].map(([operation, given]) => [
        operation,
        used.filter(({ condition }) => given.includes(condition)),
      ]),
    ),
    canEndOnClearing: hasAny(
      footprintOf(cast, [...cast.members, ...cast.foes], clearing),
      'ends',
      'ends others',
    ),
  };
}

/** Gives a cohort the plan of its conditions, and their state. */
export function withConditions<T extends Participants>(checker: Checker, cast: T): T {
  const conditions = planConditions(checker, cast);
  if (!conditions) return cast;
  const states = [...cast.program.states, ...Object.values<State>({ ...conditions.states })];
  return { ...cast, conditions, program: { ...cast.program, states } };
}
