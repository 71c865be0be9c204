#!/usr/bin/env node
// Ctrl-C is left to the system, which ends every thread at once; files are only ever replaced whole.
import { createRequire } from 'node:module';
import { Command, CommanderError } from 'commander';
import { InputError, printable } from '../format/problems.js';
import { EXIT } from './options.js';
import * as check from './check.js';
import * as compare from './compare.js';
import * as init from './init.js';
import * as merge from './merge.js';
import * as report from './report.js';
import * as rules from './rules.js';
import * as run from './run.js';
import * as sensitivity from './sensitivity.js';
import * as sweep from './sweep.js';
import * as trace from './trace.js';
import * as tune from './tune.js';
import * as validate from './validate.js';

const COMMANDS = [run, trace, sweep, tune, compare, sensitivity, check, merge, report, validate, rules, init];

function fail(error: unknown): void {
  if (error instanceof CommanderError) {
    // Commander has already said why.
    if (error.exitCode !== 0) process.exitCode = EXIT.badInput;
    return;
  }
  const message = error instanceof Error ? error.message : String(error);
  console.error(error instanceof InputError ? message : `error: ${printable(message)}`);
  if (process.env.ATTRITION_DEBUG) console.error(error);
  process.exitCode = EXIT.badInput;
}

// A reader that has seen enough, such as `head`, is no failure: the report is still written.
process.stdout.on('error', (error: NodeJS.ErrnoException) => error.code === 'EPIPE' || fail(error));
process.stderr.on('error', () => {});

const { description, version } = createRequire(import.meta.url)('../../package.json');
const program = new Command('attrition')
  .description(`${description}.`)
  .version(version)
  .exitOverride()
  .configureOutput({ outputError: (text, write) => write(printable(text)) })
  .showHelpAfterError('Add --help to see how it is used.')
  .addHelpText(
    'after',
    '\nExit codes: 0 done, 1 an expectation failed, 2 bad input or a rule failed as it ran, 3 undecided.',
  );
for (const command of COMMANDS) command.register(program);
await program.parseAsync().catch(fail);
