// Who reads each param and who runs each rule, in one cohort's whole run, whatever the params and dice turn out to be.
// It is a data-flow analysis: sets of characters flow from the regime through calls, loops, locals and arguments.
import { statesOf } from './check/decks.js';
import { eventsOf, tickEventsOf } from './check/hooks.js';
import { bodiesOf, foesIn, phasesIn, stagesIn, type CohortPlan, type Sheet } from './cohort.js';
import type { Body, ExpressionOf, Group, Local, Param, Rule, State, TypedExpression } from './program.js';
import { activeNodesIn, nodesWrittenIn, type TypedNode } from './walk.js';
import { codeIn } from './conditions.js';

type Cast = Pick<
  CohortPlan,
  'program' | 'isParty' | 'common' | 'members' | 'foes' | 'possibleFoes' | 'summoned'
>;

/** A set of sheets, as bits: the cohort's common sheet, which stands for nobody, then the members', then the foes'. */
type Actors = bigint;

export interface Readers {
  /** Code that runs as nobody is given as the cohort's `common` sheet. */
  of(used: Param | Rule | State | ExpressionOf<'summon'>): Sheet[];
}

export interface ReadersOptions {
  /** Whether what the metrics read is included. */
  metrics: boolean;
  /** Everyone reads the starting values of these. Any other state's are read only by those who use the state. */
  startsOf?: State[];
}

/** Params are known by name, as the regime has copies of those that differ between characters. */
const keyOf = (used: Parameters<Readers['of']>[0]): object | string =>
  'defaults' in used ? used.name : used;

const PLAIN_SHEET: Sheet = { entries: [], params: new Map(), replacements: [] };

class ReaderSearch {
  private readonly sheets: Sheet[];
  private readonly bits: Map<Sheet, Actors>;
  private readonly nobody: Actors;
  private readonly party: Actors;
  private readonly foes: Actors;
  /** These may be on either side. */
  private readonly summoned: Actors;
  /** The sheets with replacements of their own. */
  private readonly replacers: Sheet[];
  /** Who runs each piece of code. */
  private readonly runs = new Map<object, Actors>();
  private readonly users = new Map<object | string, Actors>();
  /** Whom a local or an argument can hold. */
  private readonly holds = new Map<Local, Actors>();
  /** Those for whom each declaration's own code has been followed. */
  private readonly followed = new Map<object, Actors>();
  /** The code to go through again: more may run it now, or one of its locals may hold more. */
  private readonly pending = new Set<object>();
  private readonly readingLocal = new Map<Local, Set<object>>();
  private inHand: object = {};

  constructor(
    private readonly cast: Cast,
    private readonly options: ReadersOptions,
  ) {
    const { common, members, foes, isParty } = cast;
    this.sheets = [common, ...members, ...foes];
    this.bits = new Map(this.sheets.map((sheet, index) => [sheet, 1n << BigInt(index)]));
    this.party = this.actorsOf(members);
    this.foes = this.actorsOf(foes);
    this.summoned = this.actorsOf(cast.summoned.map(({ role }) => role));
    // A lone character runs `once` code too, but what that summons is not on their side.
    this.nobody = (isParty || this.summoned ? this.actorsOf([common]) : 0n) | (isParty ? 0n : this.party);
    this.replacers = this.sheets.filter(({ replacements }) => replacements.length > 0);
  }

  solve(): Readers {
    this.enterRun();
    for (const code of this.pending) {
      this.pending.delete((this.inHand = code));
      const actors = this.runs.get(code)!;
      activeNodesIn(code).forEach((node) => this.follow(node, actors, code));
    }
    return { of: (used) => this.sheetsOf(this.users.get(keyOf(used)) ?? 0n) };
  }

  private actorsOf(sheets: Sheet[]): Actors {
    return sheets.reduce((actors, sheet) => actors | this.bits.get(sheet)!, 0n);
  }

  private sheetsOf(actors: Actors): Sheet[] {
    return this.sheets.filter((sheet) => actors & this.bits.get(sheet)!);
  }

  /** Gives the actors who were not there yet. */
  private add<Key>(map: Map<Key, Actors>, key: Key, actors: Actors): Actors {
    const known = map.get(key) ?? 0n;
    const added = actors & ~known;
    if (added) map.set(key, known | added);
    return added;
  }

  private run(code: object | undefined, actors: Actors): void {
    if (code && this.add(this.runs, code, actors)) this.pending.add(code);
  }

  private hold(local: Local, actors: Actors): void {
    if (this.add(this.holds, local, actors))
      this.readingLocal.get(local)?.forEach((code) => this.pending.add(code));
  }

  private enterRun(): void {
    const { program, members, foes } = this.cast;
    const phases = phasesIn(program.regime);
    const staying = phases.flatMap(({ against }) => foesIn(this.cast, against));
    const present = this.party | this.summoned | this.actorsOf(staying);
    const { start } = eventsOf(program.scenario.clock);
    this.runHooks(start, this.nobody, this.party | this.foes);
    for (const event of tickEventsOf(program)) this.runHooks(event, this.nobody, present);
    for (const stage of stagesIn(program.regime))
      this.run([stage.for, stage.until, stage.is === 'phase' ? stage.against : stage.repeat], this.nobody);
    const casters = this.actorsOf([...members, ...foes].filter(({ casting }) => casting)) & present;
    for (const { exposures, casting } of phases) {
      for (const exposure of exposures) {
        const { who = { is: 'party' } } = exposure;
        this.run(exposure, who === 'once' ? this.nobody : this.inGroup(who, this.party));
      }
      if (casting !== 'none') this.run(casting, casters);
    }
    for (const caster of this.sheetsOf(casters)) this.run(caster.casting, this.actorsOf([caster]));
    for (const state of this.options.startsOf ?? []) this.startState(state, this.party | this.foes);
    if (!this.options.metrics) return;
    for (const metric of program.metrics) this.run(metric, this.nobody | this.party);
  }

  private runHooks(event: string, once: Actors, each: Actors): void {
    const hooks = this.cast.program.hooks.get(event);
    this.run(hooks?.once, once);
    this.run(hooks?.each, each);
  }

  private inGroup(group: Group, actors: Actors): Actors {
    const { party, foes, cast } = this;
    if (group.is === 'entry')
      return this.actorsOf([...cast.members, ...cast.foes].filter(({ name }) => name === group.name));
    if (group.is !== 'allies' && group.is !== 'enemies')
      return { party, foes, everyone: party | foes }[group.is];
    const [ofParty, ofFoes] = group.is === 'allies' ? [party, foes] : [foes, party];
    return (actors & (party | this.summoned) ? ofParty : 0n) | (actors & foes ? ofFoes : 0n) | this.summoned;
  }

  /** Whom an expression that gives a character can give. */
  private candidates(character: TypedExpression, actors: Actors): Actors {
    switch (character.is) {
      case 'me':
        return actors;
      case 'member':
        return this.inGroup({ is: 'entry', name: character.name }, actors);
      case 'local': {
        const { local } = character;
        this.readingLocal.set(local, (this.readingLocal.get(local) ?? new Set<object>()).add(this.inHand));
        return this.holds.get(local) ?? 0n;
      }
      case 'choose':
        return this.candidates(character.yes, actors) | this.candidates(character.no, actors);
      default:
        return this.party | this.foes;
    }
  }

  private bind(local: Local, value: TypedExpression, actors: Actors): void {
    if (local.type === 'character') this.hold(local, this.candidates(value, actors));
  }

  private readShapes(shapes: { shapedBy?: Set<Param> }[], actors: Actors): void {
    for (const { shapedBy = [] } of shapes) for (const param of shapedBy) this.readParam(param, actors);
  }

  private follow(node: TypedNode, actors: Actors, within: object): void {
    if ('over' in node && node.over.is === 'group')
      this.hold(node.local, this.inGroup(node.over.group, actors));
    if ('over' in node && node.over.is === 'domain') this.readShapes([node.over.domain], actors);
    const owners = 'of' in node && node.of ? this.candidates(node.of, actors) : actors;
    switch (node.is) {
      case 'let':
        return this.bind(node.local, node.value, actors);
      case 'assign':
        return node.target.is === 'local' ? this.bind(node.target.local, node.value, actors) : undefined;
      case 'match':
        return this.readShapes([node], actors);
      case 'extreme':
        return this.run(node.value, actors);
      case 'param':
        return this.readParam(node.param, owners);
      case 'state':
        return this.useState(node.state, owners);
      case 'summon':
        return void this.add(this.users, node, owners);
      case 'deck':
        return statesOf(node.kind.deck!()).forEach((state) => this.useState(state, owners));
      case 'condition': {
        if (node.op !== 'apply') return;
        const { conditions } = this.cast.program;
        for (const given of node.condition.is === 'constant'
          ? [conditions[node.condition.value]]
          : conditions) {
          this.hold(given.source, actors & (this.party | this.foes));
          for (const code of codeIn(given)) this.run(code, owners);
        }
        return;
      }
      case 'hooks': {
        const isWholeStep = this.cast.isParty && (owners & this.nobody) !== 0n;
        if (isWholeStep) return this.runHooks(node.event, this.nobody, this.party | this.foes);
        return this.runHooks(node.event, 0n, owners);
      }
      case 'call':
        for (const { local, value } of node.given) this.bind(local, value, actors);
        for (const { local, default: value } of node.rule.args) {
          if (!value || node.given.some((given) => given.local === local)) continue;
          this.run(value, owners);
          this.bind(local, value, owners);
        }
        return this.call(node.rule, owners, node.original ? (within as Body) : undefined);
    }
  }

  /** `replacing` is the body that calls `original`. */
  private call(rule: Rule, actors: Actors, replacing: Body | undefined): void {
    const { program } = this.cast;
    if (!replacing) this.add(this.users, rule, actors);
    const enter = (sheet: Sheet, callers: Actors): void => {
      const bodies = bodiesOf(rule, program, sheet);
      if (callers) this.run(bodies[(replacing ? bodies.indexOf(replacing) : bodies.length) - 1], callers);
    };
    const added = this.add(this.followed, replacing ?? rule, actors);
    if (!added) return;
    for (const sheet of this.replacers) enter(sheet, added & this.bits.get(sheet)!);
    enter(PLAIN_SHEET, added & ~this.actorsOf(this.replacers));
  }

  private readParam(param: Param, actors: Actors): void {
    this.add(this.users, keyOf(param), actors);
    const added = this.add(this.followed, param, actors);
    if (!added) return;
    this.readShapes(param.per, added);
    if (param.shared) return this.run(param.values, this.nobody);
    for (const sheet of this.sheetsOf(added))
      this.run(sheet.params.get(param) ?? param.values, this.bits.get(sheet)!);
  }

  private useState(state: State, actors: Actors): void {
    if (!actors) return;
    this.add(this.users, state, actors);
    this.readShapes(state.per, state.shared ? this.nobody : actors);
    this.startState(state, actors & (this.party | this.foes));
  }

  private startState(state: State, owners: Actors): void {
    const added = this.add(this.followed, state, state.shared ? this.actorsOf([this.cast.common]) : owners);
    if (!added) return;
    this.run(Object.values(state.bounds()), added);
    for (const sheet of this.sheetsOf(added)) {
      const entries = sheet.entries.filter((entry) => entry.state === state);
      for (const { value } of entries) this.run(value, this.bits.get(sheet)!);
      const buildsOnStart = entries.some(({ value }) =>
        nodesWrittenIn(value).some((node) => node.is === 'state' && node.state === state),
      );
      if (entries.length < state.starts.length || buildsOnStart)
        this.run(state.starts, this.bits.get(sheet)!);
    }
  }
}

export function readersOf(cast: Cast, options: ReadersOptions): Readers {
  return new ReaderSearch(cast, options).solve();
}
