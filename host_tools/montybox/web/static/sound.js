// Plays the firmware's own cues, each a list of [hertz, milliseconds].
const VOLUME = 0.05;
let audio;
let wanted = false;

export function wireSound(button, playable) {
  // A real box has its own buzzer, so its mirror starts silent.
  const memory = playable ? "sound" : "mirror-sound";
  const choose = (on) => {
    wanted = on;
    button.ariaPressed = on;
  };
  choose(JSON.parse(localStorage.getItem(memory)) ?? playable);
  button.onclick = () => {
    choose(!wanted);
    localStorage.setItem(memory, wanted);
  };
}

export function playCue(notes) {
  if (!wanted || !notes || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  const volume = new GainNode(audio, { gain: VOLUME });
  volume.connect(audio.destination);
  let time = audio.currentTime;
  for (const [hertz, ms] of notes) {
    if (hertz) {
      const tone = new OscillatorNode(audio, { type: "square", frequency: hertz });
      tone.connect(volume);
      tone.start(time);
      tone.stop(time + ms / 1000);
    }
    time += ms / 1000;
  }
}
