// Plays the buzzer's sounds. A cue is a list of notes, each [hertz, milliseconds], and 0 Hz is a rest.
const VOLUME = 0.05;

let audio;
let isSoundOn = false;

// The choice is remembered for each kind of box. A real one has its own buzzer, so its page starts silent.
export function wireSound(button, { isVirtualBox }) {
  const storageKey = isVirtualBox ? "sound" : "mirror-sound";

  function setSound(isOn) {
    isSoundOn = isOn;
    button.setAttribute("aria-pressed", isOn);
  }

  const remembered = JSON.parse(localStorage.getItem(storageKey));
  setSound(remembered ?? isVirtualBox);
  button.addEventListener("click", () => {
    setSound(!isSoundOn);
    localStorage.setItem(storageKey, isSoundOn);
  });
}

export function playCue(notes) {
  // Browsers allow no sound until the visitor has clicked or typed. Older ones cannot say whether they have.
  const isForbidden = navigator.userActivation?.hasBeenActive === false;
  if (!isSoundOn || !notes || isForbidden) return;
  audio ??= new AudioContext();
  const volume = new GainNode(audio, { gain: VOLUME });
  volume.connect(audio.destination);
  let start = audio.currentTime;
  for (const [hertz, ms] of notes) {
    const end = start + ms / 1000;
    if (hertz > 0) {
      const tone = new OscillatorNode(audio, { type: "square", frequency: hertz });
      tone.connect(volume);
      tone.start(start);
      tone.stop(end);
    }
    start = end;
  }
}
