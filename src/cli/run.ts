import { Option, type Command } from 'commander';
import { addOutputFlags, addSimulationFlags, type OutputFlags, type SimulationFlags } from './options.js';

export interface RunFlags extends SimulationFlags, OutputFlags {
  shard?: string;
  watch?: boolean;
}

export function register(program: Command): void {
  const command = program
    .command('run')
    .summary('what happens?')
    .description('Run a scenario, print a summary and write a report.')
    .argument('<scenario...>', 'a scenario file, or a folder of them');
  addOutputFlags(addSimulationFlags(command, 'sample'))
    .option('--watch', 'run again whenever the scenario or one of its rulebooks is saved')
    .addOption(
      new Option(
        '--shard <part/parts>',
        'sample one part, such as 3/8, and store it at --out for `merge`',
      ).conflicts(['csv', 'open', 'watch']),
    );
  command.action(async (paths: string[], flags: RunFlags) => {
    if (flags.shard === undefined) await (await import('./running.js')).runScenarios(paths, flags);
    else await (await import('./shard.js')).writeShard(paths, flags.shard, flags);
  });
}
