/** Peaks in mist under the moon, behind the cards. */
export function Scenery() {
  return (
    <svg class="scenery" viewBox="0 0 1200 420" aria-hidden="true">
      <linearGradient id="moonlight" x2="0" y2="1">
        <stop stop-color="#a9cdff" stop-opacity=".36" />
        <stop offset="1" stop-color="#a9cdff" stop-opacity=".04" />
      </linearGradient>
      <linearGradient id="far-peaks" x2="0" y2="1">
        <stop stop-color="#4a76a8" stop-opacity=".7" />
        <stop offset=".85" stop-color="#3a6394" stop-opacity="0" />
      </linearGradient>
      <linearGradient id="near-peaks" x2="0" y2="1">
        <stop stop-color="#0f213b" stop-opacity=".85" />
        <stop offset="1" stop-color="#16305a" stop-opacity="0" />
      </linearGradient>
      <circle class="moon-rim" cx="600" cy="140" r="90" />
      <circle cx="600" cy="140" r="82" fill="url(#moonlight)" />
      <path
        class="clouds"
        d="M470 150h84a9 9 0 010 18h-36a9 9 0 000 18h62M742 104h-72a8 8 0 000 16h30a8 8 0 010 16h-52"
      />
      <path
        fill="url(#far-peaks)"
        d="M-200 380V290c80 0 110-70 150-70s50 50 90 50 50-95 90-95 40 70 75 70 35-40 60-40 40 60 70 55 40-85 72-85 35 75 68 80 35-30 60-28 45 50 80 45 40-62 70-62 30 30 50 25 28-70 58-70 42 95 80 95 35-35 62-35 35 35 60 30 45-80 80-80 55 100 95 100 50-45 85-45 60 60 145 60v90z"
      />
      <path
        fill="url(#near-peaks)"
        d="M-200 420v-80c90 0 130-50 180-50s60 35 100 30 65-75 105-75 50 70 95 75 55-25 85-35 45-55 75-50 45 80 90 100 90 20 130 5 50-70 85-72 40 35 70 35 40-50 72-48 55 80 103 85 70-60 110-58 60 60 110 65 110-10 190 5v68z"
      />
    </svg>
  );
}
