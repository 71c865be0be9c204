// The search through some code's calls that finds its footprint.
import { bodiesOf, fightsIn, formulasOf, valuesFor, type Participants, type Sheet } from './cohort.js';
import type { Attribute, Body, ExpressionOf, Group, Param, Program, Rule } from './program.js';
import type { Footprint, Trait } from './footprint.js';
import { changesDeck, usesHand, type RandomExpression } from './random.js';
import { activeNodesIn, nodesWrittenIn, type TypedNode } from './walk.js';
import { CLEARED, codeIn, type ConditionExpression } from './conditions.js';

const RANDOM: Record<Exclude<RandomExpression['is'], 'deck'>, Trait> = {
  dice: 'rolls',
  chance: 'rolls',
  table: 'rolls',
  pool: 'opens dice',
  totals: 'opens dice',
  count: 'opens dice',
  sum: 'opens dice',
  rank: 'opens dice',
  extreme: 'opens dice',
};

/** Where in the search some code is met. */
interface SearchContext {
  /** Whether it runs as another character than the one that the search began with. */
  isOther: boolean;
  /** Inside `maximum` or `minimum`, dice are not rolled. */
  isUnrolled: boolean;
}

export const AS_ITSELF: SearchContext = { isOther: false, isUnrolled: false };

/** What searches have found out about one cast. */
class FootprintCache {
  private static readonly ofCast = new WeakMap<Participants, FootprintCache>();
  /** By param or rule: the traits that come of characters having their own versions. */
  readonly variety = new Map<object, Trait[]>();
  private readonly bodies = new Map<Sheet, Map<Rule, Body[]>>();

  private constructor(private readonly program: Program) {}

  static of(cast: Participants): FootprintCache {
    return this.ofCast.get(cast) ?? this.ofCast.set(cast, new FootprintCache(cast.program)).get(cast)!;
  }

  bodiesOf(rule: Rule, sheet: Sheet): Body[] {
    const known = this.bodies.get(sheet) ?? this.bodies.set(sheet, new Map()).get(sheet)!;
    return known.get(rule) ?? known.set(rule, bodiesOf(rule, this.program, sheet)).get(rule)!;
  }
}

/** One search through the calls of some code, which runs as any of `sheets`. */
export class FootprintSearch {
  readonly found: Footprint & { traits: Set<Trait> } = {
    traits: new Set(),
    members: new Set(),
    params: new Set(),
    foeGroups: [],
  };
  private readonly seen = [new Set(), new Set(), new Set(), new Set()];
  private readonly findings: FootprintCache;
  private readonly everyone: Sheet[];
  private isOver = false;

  constructor(
    private readonly plan: Participants,
    private readonly sheets: Sheet[],
    private readonly options: {
      /** Collects every node that is met. The search then enters no condition's keys. */
      reached?: Set<TypedNode>;
      /** The search ends at the first of these. */
      stopsAt?: Trait[];
    } = {},
  ) {
    this.findings = FootprintCache.of(plan);
    this.everyone = plan.members.concat(plan.foes);
  }

  /** `within` is the body that the code is, which is what `original` goes by. */
  visit(code: object, context: SearchContext, within?: Body): this {
    if (this.isOver || !this.isNew(code, context)) return this;
    const nodes = (this.options.reached ? nodesWrittenIn : activeNodesIn)(code);
    for (let at = 0; at < nodes.length && !this.isOver; at++) this.node(nodes[at], context, within);
    return this;
  }

  /** Whether some code or a declaration is met for the first time in this context. */
  private isNew(part: object, { isOther, isUnrolled }: SearchContext): boolean {
    const seen = this.seen[2 * Number(isOther) + Number(isUnrolled)];
    return !seen.has(part) && !!seen.add(part);
  }

  private add(trait: Trait, { isOther, isUnrolled }: SearchContext): void {
    if (trait === 'rolls' && isUnrolled) return;
    this.found.traits.add(
      !isOther ? trait : trait === 'actor' ? 'others' : trait === 'ends' ? 'ends others' : trait,
    );
    if (this.options.stopsAt?.includes(trait)) this.isOver = true;
  }

  private sheetsFor({ isOther }: SearchContext): Sheet[] {
    return isOther ? this.everyone : this.sheets;
  }

  private node(node: TypedNode, context: SearchContext, within: Body | undefined): void {
    this.options.reached?.add(node);
    if ('over' in node && node.over.is === 'group') this.group(node.over.group, context);
    switch (node.is) {
      case 'param':
      case 'state':
      case 'fate':
      case 'ended':
      case 'place':
      case 'call':
      case 'hooks':
      case 'condition':
      case 'summon':
      case 'dismiss':
        return this.attribute(node, node.of ? { ...context, isOther: true } : context, within);
      case 'me':
        return this.add('actor', context);
      case 'member':
        return void this.found.members.add(node.name);
      case 'time':
        return this.add('time', context);
      case 'local':
        if (node.local.type === 'dice') this.add('rolls', context);
        if (node.type === 'pool') this.add('opens dice', context);
        return;
      case 'pick':
        return this.add('rolls', context);
      case 'end':
        this.add('actor', context);
        return this.add('ends', context);
      case 'assign':
        if (node.target.is === 'state') this.write(node.target, context);
        return;
      case 'deck':
        return this.deck(node, node.of ? { ...context, isOther: true } : context);
      case 'extreme':
        this.visit(node.value, { ...context, isUnrolled: true }, within);
    }
    if (Object.hasOwn(RANDOM, node.is)) this.add(RANDOM[node.is as keyof typeof RANDOM], context);
  }

  private deck(node: ExpressionOf<'deck'>, context: SearchContext): void {
    const { op } = node;
    const state = node.kind.deck!().left;
    if (op !== 'in_hand') this.add(state.shared ? 'others' : 'actor', context);
    if (usesHand(op)) this.add('actor', context);
    if (op === 'draw' || op === 'deal') this.add('rolls', context);
    if (changesDeck(node)) this.write({ is: 'state', state, indexes: [] }, context);
  }

  private group(group: Group, context: SearchContext): void {
    this.add('others', context);
    if (group.is === 'allies' || group.is === 'enemies') this.add('actor', context);
    const foes = this.plan.foes.map(({ name }) => name!);
    if (group.is === 'entry' ? foes.includes(group.name) : group.is !== 'party') this.add('foes', context);
    // Nothing waits for those who can only be summoned: there are simply none yet.
    const { summoned, program } = this.plan;
    if (
      (group.is === 'foes' || group.is === 'enemies') &&
      (summoned.length === 0 || fightsIn(program.regime).length > 0)
    )
      this.found.foeGroups.push(foes);
    if (
      group.is === 'entry' &&
      foes.includes(group.name) &&
      !summoned.some(({ role }) => role.name === group.name)
    )
      this.found.foeGroups.push([group.name]);
  }

  private write({ state, of }: Attribute & { is: 'state' }, context: SearchContext): void {
    this.add('writes', context);
    if (state.shared) this.add('writes shared', context);
    for (const bound of Object.values(state.bounds()))
      if (bound) this.visit(bound, of ? { ...context, isOther: true } : context);
  }

  /** Notes something of which characters may have their own version. */
  private varying(
    declared: Param | Rule,
    versionOf: (sheet: Sheet) => unknown,
    context: SearchContext,
  ): void {
    const { common, members, foes } = this.plan;
    const { variety } = this.findings;
    if (!variety.has(declared)) {
      const differs = (sheet: Sheet): boolean => versionOf(sheet) !== versionOf(common);
      variety.set(
        declared,
        members.some(differs) ? ['actor', 'varies'] : foes.some(differs) ? ['varies'] : [],
      );
    }
    for (const trait of variety.get(declared)!) this.add(trait, context);
  }

  private attribute(node: TypedNode & Attribute, context: SearchContext, within: Body | undefined): void {
    const { program } = this.plan;
    const sheets = this.sheetsFor(context);
    switch (node.is) {
      case 'param':
        if (node.type === 'pool') this.add('opens dice', context);
        if (!this.isNew(node.param, context)) return;
        if (!context.isOther) this.found.params.add(node.param);
        this.varying(node.param, (sheet) => valuesFor(node.param, sheet), context);
        return sheets.forEach((sheet) => this.visit(valuesFor(node.param, sheet), context));
      case 'state':
        if (!this.isNew(node.state, context)) return;
        this.add(node.state.shared ? 'others' : 'actor', context);
        // It becomes `nobody` when another character leaves.
        if (node.type === 'character') this.add('others', context);
        for (const sheet of [this.plan.common, ...sheets])
          for (const { value } of formulasOf(node.state, sheet)) this.visit(value, context);
        return;
      case 'hooks': {
        const hooks = program.hooks.get(node.event);
        const isWholeStep = sheets.includes(this.plan.common) && this.plan.isParty;
        const own = isWholeStep ? { ...context, isOther: true } : context;
        if (hooks && isWholeStep) this.visit(hooks.once, context);
        if (hooks) this.visit(hooks.each, own);
        if (program.conditions.length === 0) return;
        // Their counts may go down.
        this.add('actor', own);
        this.add('writes', own);
        return this.enterConditions(
          program.conditions.flatMap((each) => each.hooks.get(node.event) ?? []),
          own,
        );
      }
      case 'condition':
        return this.condition(node, context);
      case 'summon':
        for (const trait of ['actor', 'others', 'rolls', 'writes'] as const) this.add(trait, context);
        return void this.visit(program.hooks.get('start')?.each ?? [], { ...context, isOther: true });
      case 'dismiss':
        // Their code stops, as at an `end`.
        for (const trait of ['actor', 'others', 'writes', 'ends'] as const) this.add(trait, context);
        return;
      case 'call':
        return this.call(node, context, within);
      default:
        return this.add('actor', context);
    }
  }

  private condition({ op, condition }: ConditionExpression, context: SearchContext): void {
    const { conditions } = this.plan.program;
    this.add('actor', context);
    if (op === 'source') this.add('others', context);
    if (op !== 'apply' && op !== 'clear') return;
    this.add('writes', context);
    const given = condition.is === 'constant' ? [conditions[condition.value]] : conditions;
    this.enterConditions(
      given.flatMap((each) => (op === 'apply' ? codeIn(each) : (each.hooks.get(CLEARED) ?? []))),
      context,
    );
  }

  private enterConditions(keys: object[], context: SearchContext): void {
    if (!this.options.reached) for (const code of keys) this.visit(code, context);
  }

  private call(
    { rule, given, original }: Attribute & { is: 'call' },
    context: SearchContext,
    within?: Body,
  ): void {
    const { findings } = this;
    for (const argument of rule.args) {
      const isGiven = given.some(({ local }) => local === argument.local);
      if (argument.default && !isGiven) this.visit(argument.default, context);
    }
    if (!original) {
      if (!this.isNew(rule, context)) return;
      this.varying(rule, (sheet) => findings.bodiesOf(rule, sheet).at(-1), context);
    }
    for (const sheet of this.sheetsFor(context)) {
      const bodies = findings.bodiesOf(rule, sheet);
      const body = bodies[(original ? bodies.indexOf(within!) : bodies.length) - 1];
      if (body) this.visit(body, context, body);
    }
  }

  /** A call of another character's rule or hooks, as that character sees it. */
  enter(node: TypedNode & Attribute): this {
    this.attribute(node, AS_ITSELF, undefined);
    return this;
  }
}
