// Which states matter to a run's figures, and how much.
import type { Legend, NamedState } from '../legend.js';
import type { Model } from '../model.js';
import { removeDeadCode } from '../optimise/dead-code.js';
import { cellsWritten, codeOf } from '../walk.js';
import { Origins } from './origins.js';

/** 0 is a state that decides an ending or that a metric reads, 1 another stock, and 2 a working value. */
export type Rank = 0 | 1 | 2;

/** The states that a metric or a fate depends on, in order of rank. */
function rankStates(model: Model, { states }: Legend, origins: Origins): Map<NamedState, Rank> {
  const slice = removeDeadCode(model, {
    cells: model.readings,
    draws: false,
    faults: false,
    dropsNotes: true,
  });
  const needed = cellsWritten(codeOf(slice));
  const { measured, stocks } = origins;
  const deciding = new Set([...origins.deciding.values()].flat());
  const rankOf = (state: NamedState): Rank => {
    const isDirect = measured.has(state) || (deciding.has(state) && (stocks.has(state) || !state.isBundled));
    return isDirect ? 0 : stocks.has(state) ? 1 : 2;
  };
  const ranked = [...new Set([...measured, ...states])]
    .filter(({ cells }) => cells.some((row) => row.some((cell) => cell !== undefined && needed.has(cell))))
    .map((state): [NamedState, Rank] => [state, rankOf(state)]);
  return new Map(ranked.sort((a, b) => a[1] - b[1]));
}

export interface Relevance {
  origins: Origins;
  ranks: Map<NamedState, Rank>;
}

const known = new WeakMap<Model, Relevance>();

/** Of a model that takes notes. */
export function relevanceOf(story: Model): Relevance {
  if (!known.has(story)) {
    const origins = new Origins(story, story.legend!);
    known.set(story, { origins, ranks: rankStates(story, story.legend!, origins) });
  }
  return known.get(story)!;
}

/** By name: the states whose changes make a line of a story, and those that are only told in passing. */
export function statesToTell(story: Model): [string, 'most' | 'some'][] {
  const { origins, ranks } = relevanceOf(story);
  const hasDirect = [...ranks.values()].includes(0);
  return story.legend!.states.flatMap((state): [string, 'most' | 'some'][] => {
    const [rank, isStock] = [ranks.get(state), origins.stocks.has(state)];
    if (rank === 0 || !state.isBundled || (isStock && !hasDirect)) return [[state.name, 'most']];
    return rank === 1 ? [[state.name, 'some']] : [];
  });
}
