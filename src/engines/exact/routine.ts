import type { Statement } from '../../model/model.js';
import { END, going, liveBefore, ON, type Cells, type Exit } from './effects.js';
import { faultExit, type Machine } from './machine.js';
import { inputsOf, Piece } from './piece.js';
import { Stations, type Drain, type Step } from './stations.js';
import { Table, type Rows } from './table.js';

type Ways = (exit: Exit) => Step;

/**
 * Works out every outcome of a piece for one value of its inputs. Its states hold only the cells that it
 * writes: the rest stay as they are in the machine. It is built from its last statement back to its first.
 */
export class Routine {
  private readonly writes: Cells;
  private readonly lost: Table;
  private readonly stations: Stations;
  private readonly ends: Table[];
  private readonly entry: Step;
  private drains: Drain[] = [];
  /** The counters of the loops around the statement being built. */
  private counters: number[] = [];

  constructor(
    private readonly machine: Machine,
    statements: Statement[],
    private readonly piece: Piece,
  ) {
    this.writes = machine.effects.ofAll(statements).writes;
    this.lost = new Table(machine, [machine.exit]);
    this.stations = new Stations(machine, this.lost);
    const ends = new Map(piece.exits.map((exit) => [exit, this.station(piece.liveAt(exit))]));
    this.ends = [...ends.values()].map((end) => end.queue!);
    const unreached = this.station(0n);
    this.entry = this.sequence(statements, (exit) => ends.get(exit) ?? unreached, true);
    this.drains.reverse();
  }

  run(outcomes: Rows): void {
    const { cells, exit, meter } = this.machine;
    meter.spend(20 + this.drains.length);
    this.stations.follow(this.entry, 1);
    for (const drain of this.drains) drain();
    [...this.ends, this.lost].forEach((end, place) => {
      for (let row = 0; row < end.count; row++) {
        cells[exit] = place;
        end.load(row);
        outcomes.append(end.weights[row]);
      }
      meter.spend(8 * end.count);
      end.clear();
    });
  }

  /** `whole` is for the routine's own statements, which are remembered already. */
  private sequence(statements: Statement[], ways: Ways, whole = false): Step {
    const lives = this.machine.effects.lives(statements, (exit) => ways(exit).live);
    const parts: Statement[][] = [];
    for (let from = 0; from < statements.length; from += parts[parts.length - 1].length) {
      parts.push(statements.slice(from, this.endOfPart(statements, lives, from)));
    }
    const isWhole = whole && parts.length === 1;
    return parts.reduceRight((next, part) => this.part(part, going(ways, ON, next), isWhole), ways(ON));
  }

  /** A die goes with the statements that use it, so that what they make of it is remembered and not the face. */
  private endOfPart(statements: Statement[], lives: Cells[], from: number): number {
    const first = statements[from];
    if (first.op !== 'roll') return from + 1;
    const die = this.machine.effects.cell(first.cell);
    const dead = lives.findIndex((live, place) => place > from && !(live & die));
    return dead < 0 ? from + 1 : dead;
  }

  private part(part: Statement[], ways: Ways, isWhole: boolean): Step {
    const { machine } = this;
    const [first] = part;
    const effect = machine.effects.ofAll(part);
    const liveAt = (exit: Exit): Cells => ways(exit).live;
    const live = liveBefore(effect, liveAt);
    const isPiece = part.length > 1 || (effect.branches && (first.op === 'block' || first.op === 'repeat'));
    if (isPiece && !isWhole && this.canRecur(inputsOf(effect, liveAt), live))
      return this.remembered(part, ways);
    const rest = part.length > 1 ? going(ways, ON, this.sequence(part.slice(1), ways)) : ways;
    return this.statement(first, rest, live);
  }

  /** Whether the same inputs can come up twice here. If not, there is no use in remembering. */
  private canRecur(inputs: Cells, live: Cells): boolean {
    return this.counters.length > 0 || ((this.piece.inputs | (live & this.writes)) & ~inputs) !== 0n;
  }

  private statement(statement: Statement, ways: Ways, live: Cells): Step {
    const { machine, stations } = this;
    const { cells } = machine;
    const next = ways(ON);
    switch (statement.op) {
      case 'set': {
        const [{ cell }, value] = [statement, machine.formula(statement.value)];
        return this.step(live, () => ((cells[cell] = value()), next));
      }
      case 'store': {
        const [index, value] = [machine.formula(statement.index), machine.formula(statement.value)];
        return this.step(live, () => {
          const place = index();
          // The fault that guards the index may belong to another question.
          if (place >= 0 && place < statement.length) cells[statement.cell + place] = value();
          return next;
        });
      }
      case 'forget': {
        const stillLive = machine.effects.list(machine.effects.of(statement).writes & next.live);
        if (stillLive.length === 0) return next;
        return this.step(live, () => (stillLive.forEach((cell) => (cells[cell] = 0)), next));
      }
      case 'roll':
        return this.waiting(live, (queue) => stations.roll(statement, queue, next));
      case 'chance':
        return this.waiting(live, (queue) => stations.chance(statement, queue, next));
      case 'if': {
        const [no, yes] = [this.sequence(statement.no, ways), this.sequence(statement.yes, ways)];
        const condition = machine.formula(statement.condition);
        return this.step(live, () => (condition() ? yes : no));
      }
      case 'repeat':
        return this.loop(statement, ways, live);
      case 'block':
        return this.sequence(statement.body, going(ways, statement.label, next));
      case 'leave':
        return ways(statement.label);
      case 'end':
        return ways(END);
      case 'fault': {
        const lost: Step = { live, work: 0, run: undefined, queue: this.lost };
        return this.step(live, () => ((cells[machine.exit] = faultExit(statement.site)), lost));
      }
      case 'note':
        return next;
    }
  }

  private loop(statement: Statement & { op: 'repeat' }, ways: Ways, live: Cells): Step {
    const { count, body } = statement;
    const { machine, drains: outside } = this;
    const { cells } = machine;
    const next = ways(ON);
    const counter = machine.counters + this.counters.length;
    const carried = next.live | liveBefore(machine.effects.ofAll(body), (exit) => ways(exit).live);

    this.counters.push(counter);
    this.drains = [];
    const [head, spare] = [this.station(carried), this.station(carried)];
    const again = this.step(carried, () => (cells[counter]-- > 0 ? head : next));
    const round = this.round(body, going(ways, ON, again));

    outside.push(
      this.stations.loop({
        statement,
        counter,
        head,
        spare: spare.queue!,
        round,
        drains: this.drains.reverse(),
      }),
    );
    this.drains = outside;
    this.counters.pop();

    const rounds = machine.formula(count);
    return this.step(live, () => ((cells[counter] = Math.max(0, rounds())), again));
  }

  /** A round is remembered whole, unless it hands locals on to the next, as a count or a pool does. */
  private round(body: Statement[], ways: Ways): Step {
    const { effects, model } = this.machine;
    const effect = effects.ofAll(body);
    const handedOn = effects.list(effect.needs & effect.writes & effect.handles);
    const isAfresh = handedOn.every((cell) => model.cells[cell].role !== 'local');
    return effect.branches && isAfresh ? this.remembered(body, ways) : this.sequence(body, ways);
  }

  private remembered(statements: Statement[], ways: Ways): Step {
    const piece = new Piece(this.machine, statements, (exit) => ways(exit).live);
    return this.waiting(piece.live, (queue) => this.stations.recall(piece, queue, piece.exits.map(ways)));
  }

  private step(live: Cells, run: () => Step): Step {
    const work = 2 + this.machine.unpriced;
    this.machine.unpriced = 0;
    this.machine.meter.hold(50 * work);
    return { live, work, run, queue: undefined };
  }

  private station(live: Cells): Step {
    const columns = [...this.machine.effects.list(live & this.writes), ...this.counters];
    return { live, work: 0, run: undefined, queue: new Table(this.machine, columns) };
  }

  private waiting(live: Cells, drainOf: (queue: Table) => Drain): Step {
    const station = this.station(live);
    this.drains.push(drainOf(station.queue!));
    return station;
  }
}
