import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { scenarioFromText } from '../../src/format/files.js';
import { lineAndColumn, spanWithin } from '../../src/format/source.js';

const bodyOf = (yaml: string) => scenarioFromText(yaml).books[0].rules[0].body;

function placeOfHere(yaml: string) {
  const body = bodyOf(yaml);
  const from = body.text.indexOf('HERE');
  const span = spanWithin(body, from, from + 4);
  const { line, column } = lineAndColumn(span);
  return `${line}:${column} ${yaml.slice(span.start, span.end)}`;
}

describe.each([
  ['LF', '\n'],
  ['CRLF', '\r\n'],
  ['CR', '\r'],
])('a word in code is found in the file, with %s', (_, ending) => {
  test.each([
    ['plain', 'a + HERE', '2:10'],
    ['plain, over lines', 'a +  \n      b +\n\n    HERE', '5:5'],
    ['single quotes', "'a # it''s HERE'", '2:17'],
    ['double quotes', '"a\\n\\tb \\u00e9\\U0001F3B2 \\" HERE"', '2:34'],
    ['double quotes, over lines', '"a \\\n     b\n    HERE"', '4:5'],
    ['a block', '|\n    if a {\n\n      HERE\n    }', '5:7'],
    ['a block with a comment in its heading', '|- # HERE\n\n    HERE', '4:5'],
    ['a block with a stated indent', '|2\n      a\n    HERE', '4:5'],
    ['a folded block', '>\n    a +\n    b\n\n      c\n    HERE', '7:5'],
    ['a list of lines', "\n    - a\n    - |\n      b\n      c\n    - 'HERE'", '7:8'],
    ['under do', '{ about: x, do: a + HERE }', '2:26'],
  ])('%s', (_, body, place) => {
    expect(placeOfHere(`rules:\n  r: ${body}\n`.replaceAll('\n', ending))).toBe(`${place} HERE`);
  });
});

test('a byte-order mark takes no column', () => {
  expect(placeOfHere('\ufeffrules: { r: HERE }')).toBe('1:13 HERE');
});

test('every letter is found, in whatever style the yaml package writes the text', () => {
  const text = fc.string({
    unit: fc.constantFrom(...'abcdé  \n\'"\\:{-'),
    minLength: 1,
    maxLength: 80,
    size: 'max',
  });
  const style = fc.constantFrom('PLAIN', 'QUOTE_SINGLE', 'QUOTE_DOUBLE', 'BLOCK_LITERAL', 'BLOCK_FOLDED');
  fc.assert(
    fc.property(text, style, fc.boolean(), (middle, defaultStringType, crlf) => {
      const code = `a${middle}`;
      const options = { defaultStringType, defaultKeyType: 'PLAIN', lineWidth: 24, minContentWidth: 8 };
      const yaml = stringify({ rules: { R: code } }, options).replaceAll('\n', crlf ? '\r\n' : '\n');
      const body = bodyOf(yaml);
      const letters = (text: string) => [...text.matchAll(/[a-dé]/g)].map(({ index }) => index);
      expect(letters(body.text).map((at) => spanWithin(body, at, at + 1).start)).toEqual(letters(yaml));
    }),
    { seed: 1, numRuns: 1000 },
  );
});
