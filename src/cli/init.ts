import type { Command } from 'commander';
import { printable } from '../format/problems.js';

export function register(program: Command): void {
  program
    .command('init')
    .summary('start a scenario')
    .description('Write a short scenario to start from. It never writes over a file.')
    .argument('[file]', 'what to call it', 'scenario.yaml')
    .action(async (file: string) => {
      const { readFileSync } = await import('node:fs');
      const { createYaml } = await import('./create.js');
      const { quote } = await import('shlex');
      const path = createYaml(
        file,
        readFileSync(new URL('../../scenarios/starter.yaml', import.meta.url), 'utf8'),
      );
      console.log(printable(`Wrote ${path}. Run it with:\n\n  attrition run ${quote(path)} --open`));
    });
}
