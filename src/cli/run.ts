import type { Command } from 'commander';
import { addOutputFlags, addSimulationFlags, type OutputFlags, type SimulationFlags } from './options.js';

export interface RunFlags extends SimulationFlags, OutputFlags {
  shard?: string;
}

export function register(program: Command): void {
  const command = program
    .command('run')
    .summary('what happens?')
    .description('Run a scenario, print a summary and write a report.')
    .argument('<scenario...>', 'a scenario file, or a folder of them');
  addOutputFlags(addSimulationFlags(command, 'sample')).action(async (paths: string[], flags: RunFlags) => {
    const { runScenarios } = await import('./running.js');
    await runScenarios(paths, flags);
  });
}
