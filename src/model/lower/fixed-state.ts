// State that keeps its first value for a whole run, such as a flag for a feat or a book's option that nobody has.
// It is read as a constant, so the rules that it switches off are never lowered, and do not count toward the limit on size.
import { statesOf } from '../../language/check/decks.js';
import { rootsOf, type CohortPlan, type Sheet } from '../../language/cohort.js';
import { codeIn } from '../../language/conditions.js';
import { constantOf } from '../../language/constants.js';
import { nodesReached } from '../../language/footprint.js';
import type { State } from '../../language/program.js';
import { remembered } from '../remembered.js';
import { foesOfRole, type MergedRole } from './stat-blocks.js';

function hasFormulaBound(state: State): boolean {
  return Object.values(state.bounds()).some((bound) => bound && bound.is !== 'constant');
}

/** Those that some code of the run can write, whatever the params and dice turn out to be. */
function changingStates(plan: CohortPlan): Set<State> {
  const { program, common, members, foes } = plan;
  const sheets = [common, ...members, ...foes];
  const roots = [rootsOf(plan), plan.conditions?.used.map(({ condition }) => codeIn(condition))];
  return new Set([
    ...nodesReached(plan, sheets, roots).flatMap((node) =>
      node.is === 'assign' && node.target.is === 'state' ? node.target.state : [],
    ),
    ...program.decks.flatMap((deck) => [...statesOf(deck), deck.hand]),
    ...program.states.filter((state) => state.hidden || state.type === 'character' || hasFormulaBound(state)),
  ]);
}

/** A number that an entry gives is left in its cell: a study may make an input of it, and its model must have the same shape. */
function firstValueOf(state: State, offset: number, { entries }: Sheet): number | undefined {
  const entry = entries.findLast((each) => each.state === state && each.offset === offset);
  if (entry && (entry.always || state.type === 'number' || state.type === 'percentage')) return undefined;
  const value = entry?.value ?? state.starts[offset];
  if (value.is !== 'constant') return undefined;
  const { min = value, max = value } = state.bounds();
  return constantOf(min)! <= value.value && value.value <= constantOf(max)! ? value.value : undefined;
}

function commonTo(values: (number | undefined)[]): number | undefined {
  return values.every((value) => value === values[0]) ? values[0] : undefined;
}

export class FixedState {
  private readonly changing = remembered(() => changingStates(this.plan));
  /** By offset. One role may stand for a whole bestiary. */
  private readonly valuesFor = remembered((sheet: Sheet) => {
    const sheets = foesOfRole(sheet as MergedRole);
    return remembered((state: State) =>
      state.starts.map((_, offset) => commonTo(sheets.map((each) => firstValueOf(state, offset, each)))),
    );
  });

  constructor(private readonly plan: CohortPlan) {}

  canChange(state: State): boolean {
    return this.changing().has(state);
  }

  /** Nothing, unless it is the same for all these characters from start to finish. */
  valueOf(state: State, offset: number, sheets: Sheet[]): number | undefined {
    if (this.canChange(state)) return undefined;
    return commonTo(sheets.map((sheet) => this.valuesFor(sheet)(state)[offset]));
  }
}
