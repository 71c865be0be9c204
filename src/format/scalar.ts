// The `yaml` package gives a scalar's value and its range. Errors in code need the place of each character.
import type { Scalar } from 'yaml';
import type { Source, Text } from './source.js';

const ESCAPE_LENGTHS: Record<string, number> = { x: 4, u: 6, U: 10 };

function isSpace(character: string): boolean {
  return character === ' ' || character === '\n' || character === '\r' || character === '\t';
}

/** Quoting and folding only drop or replace spaces, quotes and escapes, so one pass pairs value with source. */
function placesOf(value: string, yaml: string, from: number, end: number, style: Scalar['type']): number[] {
  const places: number[] = [];
  let at = from;
  const atEscape = (): boolean => style === 'QUOTE_DOUBLE' && yaml[at] === '\\';
  while (places.length < value.length) {
    const character = value[places.length];
    const skips = (): boolean =>
      isSpace(character) ? character === '\n' && (yaml[at] === ' ' || yaml[at] === '\t') : isSpace(yaml[at]);
    while (at < end && skips()) at++;
    if (atEscape() && (yaml[at + 1] === '\n' || yaml[at + 1] === '\r')) {
      for (at++; isSpace(yaml[at]);) at++;
      continue;
    }
    places.push(Math.min(at, end));
    if (atEscape()) {
      if (yaml[at + 1] === 'U' && value.codePointAt(places.length - 1)! > 0xffff) places.push(at);
      at += ESCAPE_LENGTHS[yaml[at + 1]] ?? 2;
    } else if (yaml.startsWith('\r\n', at) || (style === 'QUOTE_SINGLE' && character === "'")) at += 2;
    else if (!isSpace(character) || isSpace(yaml[at])) at++;
  }
  return places;
}

/** A scalar's text, less the space around it. `yaml` is what was parsed: as long as the source, offset for offset. */
export function textOfScalar(scalar: Scalar.Parsed, yaml: string, source: Source): Text {
  const value = String(scalar.value);
  const [start, end] = scalar.range;
  if (yaml.slice(start, end) === value) return { text: value, span: { source, start, end } };

  const text = value.trim();
  if (!text) return { text, span: { source, start, end: Math.min(end, start + 2) } };
  const isBlock = scalar.type === 'BLOCK_LITERAL' || scalar.type === 'BLOCK_FOLDED';
  const from = isBlock ? yaml.indexOf('\n', start) + 1 : scalar.type === 'PLAIN' ? start : start + 1;
  const skipped = value.length - value.trimStart().length;
  const places = placesOf(value, yaml, from, end, scalar.type).slice(skipped, skipped + text.length);
  const runs: [number, number][] = [];
  places.forEach((place, offset) => {
    if (place !== places[offset - 1] + 1) runs.push([offset, place]);
  });
  return { text, span: { source, start: places[0], end: places[places.length - 1] + 1 }, runs };
}
