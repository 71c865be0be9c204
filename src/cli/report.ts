import { parse } from 'node:path';
import type { Command } from 'commander';
import { addOutputFlags, type OutputFlags } from './options.js';

export function register(program: Command): void {
  const command = program
    .command('report')
    .summary('draw a stored result')
    .description('Print and draw a result that `run --json` or `merge --json` printed earlier.')
    .argument('<result>', 'a JSON file');
  addOutputFlags(command).action(async (path: string, flags: OutputFlags) => {
    const { readResult } = await import('../run/stored-result.js');
    const { Outputs } = await import('./output.js');
    const { deliverResult } = await import('./running.js');
    const result = readResult(path);
    const outputs = new Outputs(flags, parse(path).name);
    await deliverResult(result, outputs, {});
    await outputs.open();
  });
}
