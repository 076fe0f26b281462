import type { Devices } from '../../bridge/play/input/project-keys.ts';
import { Experience } from '../experience.ts';
import { Actors } from './actor/actors.ts';
import { Ground } from './actor/ground.ts';
import { Leaps } from './actor/leaps.ts';
import { Things } from './actor/things.ts';
import { Archive } from './archive/archive.ts';
import { Loops } from './archive/loops.ts';
import { Controls } from './controls.ts';
import { Answers } from './habits/answers.ts';
import { Habits } from './habits/habits.ts';
import { Payoffs } from './habits/payoffs.ts';
import { DragOdds } from './habits/pointer/drag-odds.ts';
import { Rooms } from './state/rooms.ts';
import { Screens } from './state/screens.ts';
import { Variables } from './state/variables.ts';
import { Tries } from './tries.ts';

/** All that a search has learnt of its game. Jobs share it. */
export class Knowledge {
  readonly archive = new Archive();
  readonly variables = new Variables((name) => this.archive.dropSubject(name));
  readonly loops = new Loops();
  readonly rooms = new Rooms(this.variables);
  readonly tries = new Tries();
  readonly leaps = new Leaps();
  readonly actors = new Actors();
  readonly answers = new Answers();
  readonly dragOdds = new DragOdds();
  readonly habits = new Habits();
  readonly payoffs = new Payoffs();
  readonly ground = new Ground();
  readonly things = new Things();
  readonly screens = new Screens();
  readonly experience = new Experience();
  readonly controls: Controls;
  #moves = 0;

  constructor(readonly devices: Devices) {
    this.controls = new Controls(devices);
  }

  readonly nextId = (): number => ++this.#moves;
}
