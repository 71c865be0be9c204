// The cells that hold the characters' state and fates.
import { statesOf } from '../../language/check/decks.js';
import type { Program, State, Type } from '../../language/program.js';
import { isKind, showIndexes } from '../../language/types.js';
import {
  arithmetic,
  choose,
  compare,
  least,
  item,
  known,
  minus,
  number,
  ONE,
  plus,
  read,
  ZERO,
  type Row,
} from '../builders.js';
import { ANY, FLAG, FATE, type Expression, type Range } from '../model.js';
import { lastSlot, type Actor, type Block, type Roster } from './roster.js';
import type { Writer } from './writer.js';
import type { Role } from '../../language/cohort.js';

/** In place of a fate, for a foe's slot that is empty. */
export const ABSENT = -1;

/** A count of foes with no plain bound has room for a whole company, and a loop should not pay for that. */
const MOST_SLOTS_ALWAYS_VISITED = 24;

/** For how long one who was summoned stays. A slot keeps this to the end of the tick in which they are dismissed. */
export const STAYS = { unused: 0, phase: 1, fight: 2 } as const;

export function rangeOf(type: Type): Range {
  if (isKind(type)) return [0, type.members.length - 1];
  return type === 'flag' ? FLAG : ANY;
}

/** One cell, which may be known only as the code runs. */
export interface Address {
  row: Row;
  index: Expression;
}

/** `offsetAt` takes a held index below `count`, and gives how far that slot is from the first. */
export interface Slots {
  count: Expression;
  offsetAt(index: Expression): Expression;
}

export const valueAt = ({ row, index }: Address): Expression => item(row, index);

/** The actor's cell among cells `stride` apart, one for each slot. The row is cut to whom the actor may be. */
export function addressIn(first: number, { slot, blocks }: Actor, stride = 1): Address {
  const fixed = known(slot);
  if (fixed !== undefined) return { row: { cell: first + fixed * stride, length: 1 }, index: ZERO };
  const low = blocks[0].first;
  return {
    row: { cell: first + low * stride, length: (lastSlot(blocks) - low) * stride + 1 },
    index: arithmetic('*', minus(slot, number(low)), number(stride)),
  };
}

export class Storage {
  private readonly firsts = new Map<State, number>();
  /** For each slot: 0, or 1 + the index of their fate, or `ABSENT`. */
  private readonly fates: number;
  /** For each role that stands for several foes, the cell that says which of them is in its block. */
  private readonly rows = new Map<Role, number>();
  /** For each large block of foes, the cell that says how many of its slots the latest to come have filled. */
  private readonly filled = new Map<Block, number>();
  /** For each slot: the fate with which a foe left, until the next foes arrive; otherwise `ABSENT`. */
  private readonly lastFates: number;
  /** For each slot of those who are summoned: one of `STAYS`, and whether their `start` hooks have yet to run. */
  private readonly stays: number;
  private readonly unstarted: number;
  /** The cells that metrics read, which foes keep when they leave. */
  private readonly kept = new Set<number>();
  private seesDeparted = false;

  /**
   * A state's cells go value by value, so that one value of any character is a short row. With `bySlot` they go
   * character by character, so that an index into one's own values touches nobody else's.
   */
  constructor(
    private readonly writer: Writer,
    { states, fates, decks }: Program,
    private readonly roster: Roster,
    private readonly bySlot: boolean,
  ) {
    const owners = roster.names.map((name, slot) => (slot === 0 && roster.nobody ? '' : `${name}.`));
    const ofDecks = new Set(decks.flatMap(statesOf));
    for (const state of states) {
      const [slots, values] = [state.shared ? 1 : owners.length, state.starts.length];
      this.firsts.set(state, writer.cells.length);
      const names = state.starts.map((_, offset) => state.name + showIndexes(state.per, offset));
      const range = rangeOf(state.type);
      const tag = ofDecks.has(state) ? ({ is: 'deck' } as const) : undefined;
      for (let index = 0; index < slots * values; index++) {
        const slot = bySlot ? Math.floor(index / values) : index % slots;
        const offset = bySlot ? index % values : Math.floor(index / slots);
        writer.cell((state.shared ? '' : owners[slot]) + names[offset], 'state', range, tag);
      }
    }
    for (const { role } of roster.foes)
      if (role.statBlocks)
        this.rows.set(role, writer.cell('which foe', 'state', [0, role.statBlocks.foes.length - 1]));
    for (const block of roster.foes)
      if (block.size > MOST_SLOTS_ALWAYS_VISITED && !roster.summoned.includes(block))
        this.filled.set(block, writer.cell('slots filled', 'state', [0, block.size]));
    this.fates = roster.isSolo ? FATE : writer.cells.length;
    if (!roster.isSolo)
      for (const owner of owners) writer.cell(`${owner}fate`, 'state', [ABSENT, fates.length]);
    this.lastFates = writer.cells.length;
    if (roster.foes.length > 0)
      for (const owner of owners) writer.cell(`${owner}last fate`, 'metric', [ABSENT, fates.length]);
    const first = roster.summoned.at(0)?.first ?? roster.size;
    [this.stays, this.unstarted] = (['stay', 'start'] as const).map((name) => {
      const cell = writer.cells.length;
      for (const owner of owners.slice(first))
        writer.cell(`${owner}${name}`, 'state', name === 'stay' ? [0, STAYS.fight] : FLAG);
      return cell - first;
    });
  }

  /** Shared state needs no owner. */
  addressOf(state: State, offset: Expression, owner: Actor | undefined): Address {
    const first = this.firsts.get(state)!;
    const values = state.starts.length;
    if (state.shared || !owner) return { row: { cell: first, length: values }, index: offset };
    const slotStride = this.bySlot ? values : 1;
    const stride = this.bySlot ? 1 : this.roster.size;
    // A fixed index outside the values stands only in code that a fault has cut off.
    const fixed = known(offset);
    if (fixed !== undefined)
      return addressIn(first + Math.max(0, Math.min(fixed, values - 1)) * stride, owner, slotStride);
    const { row, index } = addressIn(first, owner, slotStride);
    return {
      row: { cell: row.cell, length: row.length + (values - 1) * stride },
      index: plus(arithmetic('*', offset, number(stride)), index),
    };
  }

  /** The cell of each of a state's values, for a character whose slot is known. */
  cellsOf(state: State, owner: Actor): number[] {
    return state.starts.map((_, offset) => {
      const { row, index } = this.addressOf(state, number(offset), owner);
      return row.cell + known(index)!;
    });
  }

  rowOf({ role }: Block): Expression {
    return read(this.rows.get(role)!);
  }

  /** Does nothing for a block that only one foe can fill. */
  setRow({ role }: Block, row: Expression): void {
    if (this.rows.has(role)) this.writer.set(this.rows.get(role)!, row);
  }

  /** Does nothing for a small block. */
  setFilled(block: Block, count: Expression): void {
    if (this.filled.has(block)) this.writer.set(this.filled.get(block)!, least(count, number(block.size)));
  }

  /** The slots of some blocks that lie side by side, less the unused end of each large one. */
  slotsOf(blocks: Block[]): Slots {
    const { writer } = this;
    const gaps: { from: Expression; size: Expression }[] = [];
    let count = ZERO;
    for (const block of blocks) {
      const cell = this.filled.get(block);
      count = writer.hold(plus(count, cell === undefined ? number(block.size) : read(cell)));
      if (cell !== undefined && block !== blocks.at(-1))
        gaps.push({ from: count, size: minus(number(block.size), read(cell)) });
    }
    const last = number(lastSlot(blocks) - blocks[0].first);
    const skipped = (index: Expression): Expression =>
      gaps.reduce(
        (offset, { from, size }) => plus(offset, choose(compare(index, '>=', from), size, ZERO)),
        index,
      );
    return {
      count,
      offsetAt: (index) => (gaps.length > 0 ? writer.hold(least(skipped(index), last)) : index),
    };
  }

  fateOf(actor: Actor): Address {
    return addressIn(this.fates, actor);
  }

  stayOf(summoned: Actor): Address {
    return addressIn(this.stays, summoned);
  }

  isUnstartedAt(summoned: Actor): Address {
    return addressIn(this.unstarted, summoned);
  }

  write({ row, index }: Address, value: Expression): void {
    this.writer.store(row, index, value);
  }

  /** Writes a metric's code, which sees the latest foes as they last were, though they may have left. */
  seeingDeparted<T>(write: () => T): T {
    const outer = this.seesDeparted;
    this.seesDeparted = true;
    const result = write();
    this.seesDeparted = outer;
    return result;
  }

  /** The actor's fate, as the code being written sees it. */
  standingOf(actor: Actor): Expression {
    const fate = valueAt(this.fateOf(actor));
    const mayHaveLeft = this.seesDeparted && actor.blocks.some((block) => this.roster.foes.includes(block));
    return mayHaveLeft ? arithmetic('max', fate, valueAt(addressIn(this.lastFates, actor))) : fate;
  }

  /** Present, and not ended. */
  isActive(actor: Actor): Expression {
    return compare(this.standingOf(actor), '==', ZERO);
  }

  isPresent(actor: Actor): Expression {
    const mayBeFoe = actor.blocks.some(({ role }) => role.side === 'foes');
    return mayBeFoe ? compare(this.standingOf(actor), '!=', number(ABSENT)) : ONE;
  }

  /** At the start: the members are there, and no foe is. */
  seatMembers(): void {
    const { writer, roster } = this;
    if (roster.isSolo) return;
    for (let slot = 0; slot <= lastSlot(roster.members); slot++) writer.set(this.fates + slot, ZERO);
    this.vacate(roster.foes);
    for (const block of roster.foes) this.setFilled(block, ZERO);
    for (let slot = roster.summoned.at(0)?.first ?? roster.size; slot < roster.size; slot++)
      for (const row of [this.stays, this.unstarted]) writer.set(row + slot, ZERO);
    if (roster.foes.length > 0)
      for (let slot = 0; slot < roster.size; slot++) writer.set(this.lastFates + slot, number(ABSENT));
  }

  keepAfterLeaving(cells: Iterable<number>): void {
    for (const cell of cells) this.kept.add(cell);
  }

  /** Whether any metric reads foes. */
  get remembersFoes(): boolean {
    return this.kept.size > 0;
  }

  /** Before they leave. A slot that is empty already keeps its last foe. */
  noteLastFate(foe: Actor): void {
    const last = addressIn(this.lastFates, foe);
    this.writer.store(last.row, last.index, arithmetic('max', valueAt(last), valueAt(this.fateOf(foe))));
  }

  /** So that metrics no longer see whoever last left this slot. */
  forgetLastFate(foe: Actor): void {
    if (this.remembersFoes) this.write(addressIn(this.lastFates, foe), number(ABSENT));
  }

  /** So that metrics no longer see anyone who has left these blocks. */
  forgetLastFates(blocks: Block[]): void {
    for (const { first, size } of blocks)
      for (let slot = first; slot < first + size; slot++)
        this.writer.set(this.lastFates + slot, number(ABSENT));
  }

  /** When an `against` brings new foes. Some who were summoned may still be there. */
  forgetDeparted(): void {
    if (!this.remembersFoes) return;
    const { foes, summoned } = this.roster;
    this.forgetLastFates(foes);
    for (const block of foes.filter((each) => !summoned.includes(each))) {
      this.setRow(block, ZERO);
      this.setFilled(block, ZERO);
      this.forgetState(block.first, block.size, () => true);
    }
  }

  /** Empties the slots of those summoned characters who are leaving. */
  vacateSummoned(isLeaving: (slot: Expression) => Expression): void {
    for (const block of this.roster.summoned)
      for (let slot = block.first; slot < block.first + block.size; slot++)
        this.writer.branch(isLeaving(number(slot)), () => {
          this.vacate([{ ...block, first: slot, size: 1 }]);
          this.writer.set(this.stays + slot, number(STAYS.unused));
        });
  }

  /** Empties foes' slots. What no metric reads is forgotten, so that the exact engine tells no runs apart by it. */
  vacate(blocks: Block[]): void {
    for (const block of blocks) {
      const { first, size } = block;
      if (!this.kept.has(this.rows.get(block.role)!)) this.setRow(block, ZERO);
      if (!this.remembersFoes) this.setFilled(block, ZERO);
      for (let slot = first; slot < first + size; slot++) this.writer.set(this.fates + slot, number(ABSENT));
      this.forgetState(
        first,
        size,
        ({ cell, length }) => !Array.from({ length }).some((_, at) => this.kept.has(cell + at)),
      );
    }
  }

  private forgetState(first: number, size: number, wanted: (row: Row) => boolean): void {
    for (const [{ shared, starts }, cell] of this.firsts) {
      if (shared) continue;
      const rows = this.bySlot
        ? [{ cell: cell + first * starts.length, length: size * starts.length }]
        : starts.map((_, offset) => ({ cell: cell + offset * this.roster.size + first, length: size }));
      for (const row of rows) if (wanted(row)) this.writer.emit({ op: 'forget', ...row });
    }
  }
}
