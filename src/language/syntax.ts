// Code as it was written, before names and types are known.
import type { Span } from '../format/source.js';
import type { Comparison } from './arithmetic.js';

/** `taint`, `midnight.taint` or `core.ability.con`. */
export interface Name {
  is: 'name';
  path: string[];
  span: Span;
}

export interface ArgumentSyntax {
  name?: Name;
  value: Phrase;
}

export interface DiceSyntax {
  is: 'dice';
  count?: Phrase;
  /** Absent for `dF`. */
  sides?: Phrase;
  modifiers: { name: string; amount?: Phrase; span: Span }[];
  span: Span;
}

export interface MatchSyntax {
  is: 'match';
  subject: Phrase;
  /** An arm with no patterns is the `else`. */
  arms: { patterns: Phrase[]; body: Sentence[]; span: Span }[];
  span: Span;
}

/** An expression. */
export type Phrase =
  | Name
  | DiceSyntax
  | MatchSyntax
  | ({ span: Span } & (
      | { is: 'literal'; type: 'number' | 'percentage' | 'flag'; value: number }
      | { is: 'index'; name: Name; indexes: Phrase[] }
      | { is: 'call'; name: Name; args: ArgumentSyntax[] }
      | { is: 'negate' | 'not'; value: Phrase }
      | { is: 'arithmetic'; op: '+' | '-' | '*' | '/' | 'mod'; left: Phrase; right: Phrase }
      | { is: 'and' | 'or'; left: Phrase; right: Phrase }
      | { is: 'compare'; operands: Phrase[]; operators: Comparison[] }
      | { is: 'choose'; condition: Phrase; yes: Phrase; no: Phrase }
      /** `96+` has no `high`. */
      | { is: 'range'; low: Phrase; high?: Phrase }
    ));

/** A statement. */
export type Sentence = { span: Span } & (
  | { is: 'let'; name: Name; value: Phrase }
  | { is: 'assign'; target: Phrase; op?: '+' | '-'; value: Phrase }
  | { is: 'if'; arms: { condition: Phrase; body: Sentence[] }[]; otherwise: Sentence[] }
  | { is: 'repeat' | 'while'; head: Phrase; body: Sentence[] }
  | { is: 'for' | 'pick'; name: Name; over: Phrase; condition?: Phrase; body: Sentence[] }
  | { is: 'break' }
  | { is: 'return'; value?: Phrase }
  | { is: 'end'; fate: Name }
  | { is: 'phrase'; value: Phrase }
);

export interface Signature {
  name: Name;
  args: { type?: Name; name: Name; default?: Phrase }[];
}

export function joinSpans(first: Span, last: Span): Span {
  return { source: first.source, start: first.start, end: last.end };
}

/** What was typed there, on one line. */
export function textAt({ source, start, end }: Span): string {
  return source.text.slice(start, end).replace(/\s+/g, ' ');
}

/** Where a range is allowed, `1-5` is one, as books print them, and `00` is 100. */
export function asRange(phrase: Phrase): Phrase {
  const face = (end: Phrase): Phrase =>
    end.is === 'literal' && textAt(end.span) === '00' ? { ...end, value: 100 } : end;
  if (phrase.is === 'range') return { ...phrase, high: phrase.high && face(phrase.high) };
  if (phrase.is !== 'arithmetic' || phrase.op !== '-') return face(phrase);
  if (phrase.left.is !== 'literal' || phrase.right.is !== 'literal') return phrase;
  return { is: 'range', low: phrase.left, high: face(phrase.right), span: phrase.span };
}
