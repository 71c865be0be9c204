// What one step down or up is, for each sort of param.
import { parse } from 'yaml';
import type { DescribedParam } from '../model/compiled-scenario.js';
import { changeBetween, readAmount, writeAmount, type Amount } from './params.js';
import { combinationsOf } from './vary.js';

export interface MovableParam extends DescribedParam {
  /** For a number that is worked out from what some have their own value of. A step is added to it, so that each keeps their own. */
  formula?: string;
}

/** One face of a d20. */
const PERCENTAGE_STEP = 5;

/** 1, or for a number such as a price, a twentieth of it; 5 points, or for a small percentage, half of it. */
function strideOf({ size, unit }: Amount): number {
  if (!unit) return Math.max(1, Math.floor(Math.abs(size) / 20));
  return Math.min(PERCENTAGE_STEP, size / 2) || PERCENTAGE_STEP;
}

/** One more or less. Plain dice that never fall below the `min`, or without one below 0, still do not. */
function stepFormula(formula: string, { min = 0 }: DescribedParam, direction: number): string {
  const plain = /^((\d*)d\d+)\s*([+-]\s*\d+)?$/i.exec(formula);
  if (!plain) return `(${formula}) ${direction < 0 ? '-' : '+'} 1`;
  const [, dice, count, added = '0'] = plain;
  const bonus = Number(added.replace(/\s/g, '')) + direction;
  const stepped = bonus === 0 ? dice : `${dice} ${bonus < 0 ? '-' : '+'} ${Math.abs(bonus)}`;
  return direction < 0 && Number(count || 1) + bonus === min - 1 ? `max(${min}, ${stepped})` : stepped;
}

function stepOne(value: string, param: DescribedParam, direction: number): string {
  const members = /^(true|false)$/.test(value) ? ['false', 'true'] : param.members;
  if (members?.includes(value)) return members[members.indexOf(value) + direction] ?? value;
  const amount = readAmount(value);
  if (!amount) return stepFormula(value, param, direction);
  const isChance = amount.unit === '%' && amount.size >= 0 && amount.size <= 100;
  const { min = isChance ? 0 : -Infinity, max = isChance ? 100 : Infinity } = param;
  const size = amount.size + direction * strideOf(amount);
  return writeAmount({ ...amount, size: Math.min(max, Math.max(min, size)) });
}

function stepAll(value: string, param: DescribedParam, direction: number): string {
  if (!value.startsWith('[')) return stepOne(value, param, direction);
  const step = (item: unknown): string => {
    if (Array.isArray(item)) return `[${item.map(step).join(', ')}]`;
    const stepped = stepOne(String(item), param, direction);
    return /[,[\]{}]/.test(stepped) ? JSON.stringify(stepped) : stepped;
  };
  return step(parse(value, { schema: 'failsafe' }));
}

/** The param's value one step down (-1) or up (1), if it can go that way. A list moves every entry at once. */
export function stepOf(param: MovableParam, direction: -1 | 1): string | undefined {
  const { value, formula } = param;
  const stepped = stepAll(value, param, direction);
  if (stepped.replace(/["\s]/g, '') === value.replace(/["\s]/g, '')) return undefined;
  const amount = formula && readAmount(value);
  if (!amount) return stepped;
  return `(${formula}) ${direction < 0 ? '-' : '+'} ${writeAmount({ ...amount, size: changeBetween(value, stepped) })}`;
}

/** Each entry of a list as a param of its own, such as `cost[2]`, with the list's bounds. */
export function entriesOf(param: DescribedParam): DescribedParam[] {
  if (!param.per) return [];
  const values = (parse(param.value, { schema: 'failsafe' }) as string[]).flat(Infinity);
  if (values.length < 2) return [];
  return combinationsOf(param.per).map((indexes, offset) => ({
    ...param,
    name: `${param.name}[${indexes.join(',')}]`,
    value: values[offset],
    per: undefined,
  }));
}
