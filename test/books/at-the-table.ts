// Short ways to put one character through a few rules of a book.
import { expect } from 'vitest';
import { exactly } from '../support/odds.js';
import { play } from '../support/play.js';

interface Scene {
  /** The cohort's entries. */
  who?: Record<string, string | number | boolean>;
  /** Every one of them must be rolled, and no more. */
  dice?: number[];
  set?: Record<string, string | number | boolean>;
}

/** Code to run at the start, or a list with the code of each day ('' for a quiet one). */
type Script = string | string[];

export function atTheTable(use: string[], kinds = {}) {
  const scenario = (script: Script, who = {}, rest = {}) =>
    JSON.stringify({
      use,
      kinds,
      population: { pc: who },
      ...(Array.isArray(script)
        ? { regime: script.map((code) => ({ for: 1, exposure: code ? [code] : [] })) }
        : { on: { start: script } }),
      ...rest,
    });

  /** The state afterwards, and the fate. */
  function after(script: Script, { who, dice = [], set }: Scene = {}, rest = {}) {
    const { state, fate, unusedDice } = play(scenario(script, who, rest), { dice, set });
    expect(unusedDice, 'dice left over').toEqual([]);
    return { ...state, fate };
  }

  const answerOf = (start: number | boolean) => (expression: string, scene?: Scene) =>
    after(`answer = ${expression}`, scene, { state: { answer: start } }).answer;

  /** The exact estimate of each metric and fate. */
  function odds(script: Script, metrics, { who, set }: Scene = {}) {
    const { cohorts } = exactly(scenario(script, who, { metrics }), { set });
    return Object.fromEntries(
      Object.entries(cohorts.pc.metrics).map(([name, { estimate }]) => [name, estimate]),
    );
  }

  return { after, odds, numberOf: answerOf(0), flagOf: answerOf(false) };
}

/** Holds that each figure is right to twelve places. */
export function expectOdds(found, expected: Record<string, number>) {
  for (const [name, value] of Object.entries(expected)) expect(found[name], name).toBeCloseTo(value, 12);
}

export const times = <T>(count: number, item: T): T[] => Array(count).fill(item);
