// Storage, sound and notifications for the lobby page. The browser may refuse any of them.

/**
 * Wraps one item of storage. Where storage is blocked or full, the item lasts as long as the page.
 * @param {"localStorage" | "sessionStorage"} area
 * @param {string} key
 * @returns {{get: () => string, set: (value: string) => void}}
 */
export function stored(area, key) {
  let fallback = "";
  return {
    get() {
      try {
        return window[area].getItem(key) ?? fallback;
      } catch {
        return fallback;
      }
    },
    set(value) {
      try {
        window[area].setItem(key, value);
      } catch {
        fallback = value;
      }
    },
  };
}

/** @type {AudioContext | undefined} */
let audio;
/** @type {Notification | undefined} */
let shown;

/** Asks for permission to play a sound and to notify later. Browsers grant both only during a click. */
export function prepareAlerts() {
  audio ??= new AudioContext();
  audio.resume();
  if (window.Notification?.permission === "default") Notification.requestPermission();
}

/**
 * Plays a sound and shows a notification, for a player whose tab may be in the background.
 * @param {string} text
 * @param {number} rings how many times to play the tone
 */
export function alertPlayer(text, rings) {
  audio ??= new AudioContext();
  for (let i = 0; i < rings && (audio.state === "running" || navigator.userActivation?.hasBeenActive); i++) {
    const at = audio.currentTime + 0.6 * i;
    const tone = new OscillatorNode(audio, { frequency: 660 });
    tone.frequency.setValueAtTime(990, at + 0.15);
    tone.connect(new GainNode(audio, { gain: 0.15 })).connect(audio.destination);
    tone.start(at);
    tone.stop(at + 0.4);
  }
  clearAlert();
  if (window.Notification?.permission !== "granted") return;
  try {
    shown = new Notification(text, { body: location.host });
    shown.onclick = () => window.focus();
  } catch {
    navigator.vibrate?.([200, 100, 200]); // Android notifies only through a service worker
  }
}

/** Closes the last notification. */
export function clearAlert() {
  shown?.close();
}
