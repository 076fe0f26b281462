import type { Devices } from '../../bridge/play/input/project-keys.ts';
import { Experience } from '../experience.ts';
import { Actors } from './actors.ts';
import { Answers } from './answers.ts';
import { Archive } from './archive.ts';
import { Controls } from './controls.ts';
import { Ground } from './ground.ts';
import { Habits } from './habits.ts';
import { Payoffs } from './payoffs.ts';
import { Screens } from './screens.ts';
import { Things } from './things.ts';
import { Variables } from './variables.ts';

/** All that a search has learnt of its game. Jobs share it. */
export class Knowledge {
  readonly archive = new Archive();
  readonly variables = new Variables((name) => this.archive.dropSubject(name));
  readonly actors = new Actors();
  readonly answers = new Answers();
  readonly habits = new Habits();
  readonly payoffs = new Payoffs();
  readonly ground = new Ground();
  readonly things = new Things();
  readonly screens = new Screens();
  readonly experience = new Experience();
  readonly controls: Controls;
  #moves = 0;

  constructor(devices: Devices) {
    this.controls = new Controls(devices);
  }

  readonly nextId = (): number => ++this.#moves;
}
