/** react-three-fiber 9 makes a `THREE.Clock`, which three calls deprecated. No user can act on that, so it alone is hushed. */
import { setConsoleFunction } from 'three';

setConsoleFunction((level, message, ...details) => {
  if (!message.startsWith('THREE.Clock: This module has been deprecated')) console[level](message, ...details);
});
