import { abortable } from '../../base/waiting.ts';
import type { BridgeKind } from '../bridge.ts';
import { typedSecrets } from '../play/input/secrets.ts';
import { WindowBridge } from './bridge.ts';
import { noWindow, windowsOf } from './choose.ts';
import { WindowDriver } from './driver.ts';

export const windowKind: BridgeKind = {
  async connect(game, _listener, signal) {
    const windows = await abortable(windowsOf(game, signal), signal);
    if (windows.length === 0) throw noWindow(game);
    return new WindowBridge(new WindowDriver(game));
  },

  secrets: typedSecrets,
};
