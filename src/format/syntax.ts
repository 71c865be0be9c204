// Runs the `yaml` package token by token, so that limits hold before it builds anything large or deep.
import { Composer, CST, Lexer, Parser, YAMLParseError, type ParsedNode } from 'yaml';
import { inFigures, LIMITS } from './limits.js';
import { explainYamlError, tagMishap, unclosedMishap } from './mishaps.js';
import { Problems, refuse } from './problems.js';
import type { Source, Span } from './source.js';

export const TOO_DEEP = `This is nested more than ${LIMITS.nesting} levels deep.`;
export const TOO_MANY = `This file has more than ${inFigures(LIMITS.yamlValues)} values.`;

const BLANKS = ['text', 'space', 'newline', 'comment'];
/** A value comes with a few marks at most: `-`, `:`, `,`, brackets. */
const MOST_TOKENS = LIMITS.yamlValues * 4;

function refuseUnclosed(opener: Span): never {
  const { message, hint } = unclosedMishap(opener.source.text[opener.start]);
  return refuse(message, { ...opener, end: opener.start + 1 }, hint);
}

function* tokensOf(yaml: string, source: Source, problems: Problems): Generator<CST.Token> {
  const parser = new Parser();
  const brackets: Span[] = [];
  let count = 0;
  let type: CST.TokenType | 'text' | null = null;
  for (const lexeme of new Lexer().lex(yaml)) {
    // The lexer announces a scalar with a token of its own, and gives the text next.
    type = type === 'scalar' ? 'text' : CST.tokenType(lexeme);
    const span = { source, start: parser.offset, end: parser.offset + lexeme.length };
    if (type === 'tag' && lexeme !== '!!str') {
      const { message, hint } = tagMishap(lexeme);
      problems.error(message, span, hint);
    } else if (type === 'anchor' && lexeme.startsWith('&&')) {
      problems.error('`&&` does not mean "and" here.', span, 'Write `and`, between two conditions.');
    } else if (type === 'flow-map-start' || type === 'flow-seq-start') brackets.push(span);
    else if (type === 'flow-map-end' || type === 'flow-seq-end') brackets.pop();
    else if (type === 'flow-error-end' && brackets.length > 0) break;
    else if (type?.endsWith('quoted-scalar') && !lexeme.slice(1).endsWith(lexeme[0])) refuseUnclosed(span);

    if (!BLANKS.includes(type ?? '') && ++count > MOST_TOKENS) refuse(TOO_MANY, span);
    if (parser.stack.length > LIMITS.nesting + 2) refuse(TOO_DEEP, span);
    for (const token of parser.next(lexeme)) {
      yield token;
      if (token.type === 'error') return;
    }
  }
  if (brackets.length > 0) refuseUnclosed(brackets[brackets.length - 1]);
  yield* parser.end();
}

/** After a fault in the layout YAML is lost, and its further errors are echoes. Slips within a line are not. */
function report(errors: YAMLParseError[], yaml: string, source: Source, problems: Problems): void {
  let readTo = -1;
  for (const error of errors.toSorted((a, b) => a.pos[0] - b.pos[0])) {
    if (error.pos[0] <= readTo) continue;
    const { message, hint, local, at = error.pos[0] } = explainYamlError(error, yaml);
    const start = Math.min(at, yaml.trimEnd().length);
    if (local || readTo < 0) problems.error(message, { source, start, end: start + 1 }, hint);
    readTo = yaml.indexOf('\n', start);
    if (!local || readTo < 0) return;
  }
}

/** `yaml` is the text to parse: as long as the source, offset for offset. */
export function parseYaml(yaml: string, source: Source): ParsedNode | null {
  const problems = new Problems();
  const composer = new Composer({ schema: 'failsafe', uniqueKeys: false });
  const [first, second] = composer.compose(tokensOf(yaml, source, problems), true, yaml.length);
  const extra = second ? [new YAMLParseError([second.range[0], second.range[0]], 'MULTIPLE_DOCS', '')] : [];
  report([...first.errors, ...extra], yaml, source, problems);
  problems.throwIfAny();
  return first.contents;
}
