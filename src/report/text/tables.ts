// Tables for a terminal, in which users' text stays text.
import colours from 'picocolors';
import stringWidth from 'string-width';
import type { Verdict } from '../../stats/result.js';
import { formatCount } from '../figures.js';
import { oneLine } from '../words.js';

export { oneLine };
export { csv, type CsvRow } from './csv.js';

/** Aligned columns under dim headings. The first `wordColumns` are set left, and the figures after them right. */
export function textTable(columns: string[], rows: string[][], wordColumns = 1): string {
  const cells = [columns, ...rows].map((row) =>
    row.map(oneLine).map((text) => ({ text, width: stringWidth(text) })),
  );
  const widths = columns.map((_, index) =>
    cells.reduce((most, row) => Math.max(most, row[index]?.width ?? 0), 0),
  );
  const [head, ...body] = cells.map((row) =>
    row
      .map(({ text, width }, index) => {
        const room = ' '.repeat(widths[index] - width);
        return `  ${index < wordColumns ? text + room : room + text}`;
      })
      .join('')
      .trimEnd(),
  );
  return [colours.dim(head), ...body].join('\n');
}

const INDENT = ' '.repeat(13);
const VERDICT_COLOURS = { holds: colours.green, fails: colours.red, undecided: colours.yellow };

/** What was found, and when that is not enough, what would be. */
export function foundText(line: Verdict): string {
  const { verdict, found, charactersNeeded } = line;
  if (verdict !== 'undecided') return found;
  if (charactersNeeded)
    return `${found}; about ${formatCount(charactersNeeded)} ${line.ofParties ? 'parties' : 'characters'} would settle it`;
  if ('drift' in line) return `${found}; the baseline is too rough to tell whether it has gone further`;
  return `${found}; sampling cannot settle this, so leave more room or solve it exactly`;
}

/** `width` is the terminal's, if there is one. */
export function verdictText(line: Verdict, width = Infinity): string {
  const { verdict, text } = line;
  const word = VERDICT_COLOURS[verdict]((verdict === 'fails' ? 'FAILS' : verdict).padEnd(9));
  const found = oneLine(foundText(line));
  const head = `  ${word}  ${oneLine(text)}`;
  if (verdict === 'holds' && `${INDENT}${text}  - ${found}`.length <= width)
    return `${head}  ${colours.dim(`- ${found}`)}`;
  return `${head}\n${INDENT}${verdict === 'holds' ? colours.dim(found) : found}`;
}
