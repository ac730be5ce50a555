// The game's name, under a flight of ships.

export function Wordmark() {
  return (
    <div class="wordmark">
      <svg viewBox="6 6 52 52" aria-hidden="true">
        <path class="leader" d="M32 8l9 22-9-5-9 5z" />
        <path d="M16 28l7 17-7-4-7 4zM48 28l7 17-7-4-7 4z" />
        <path class="straggler" d="M32 41l5.5 14-5.5-3.2-5.5 3.2z" />
      </svg>
      Myriad
    </div>
  );
}
