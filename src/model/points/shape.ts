// Settings, split into their plain figures and all else.
import type { Setting } from '../../format/document.js';
import { parseSetting } from '../../format/settings.js';
import { CERTAIN } from '../../language/arithmetic.js';
import { FIGURE, type Input } from '../../language/inputs.js';

const FIGURES = new RegExp(String.raw`^\[*-?${FIGURE}(?:\]*, ?\[*-?${FIGURE})*\]*$`);

function figureIn(text: string): number {
  return Math.round(parseFloat(text) * (text.endsWith('%') ? CERTAIN / 100 : 1)) + 0;
}

export interface Shape {
  /** The same for settings that differ only in `inputs`. */
  key: string;
  inputs: Input[];
}

/** The settings are each from a source of its own, as `--set` gives them. */
export function shapeOf(settings: Setting[]): Shape {
  const inputs: Input[] = [];
  const keys = settings.map(({ target: { span } }) => {
    const { source } = span;
    const first = source.text.indexOf('=') + 1;
    if (!FIGURES.test(source.text.slice(first))) return source.text;
    // The parser takes a minus for part of a whole number, but not of a percentage.
    const shape = source.text
      .slice(first)
      .replace(/[\d.]+(%)|-?\d+(?![\d.%])/g, (figure, percent: string | undefined, offset: number) => {
        inputs.push({ source, start: first + offset, value: figureIn(figure) });
        return `0${percent ?? ''}`;
      });
    return source.text.slice(0, first) + shape;
  });
  return { key: JSON.stringify(keys), inputs };
}

/** Copies whose figures a trace may take for its own. */
export function copiesOf(settings: Setting[]): Setting[] {
  return settings.map(({ target }) => parseSetting(target.span.source.text));
}
