#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    (myriad_fuzz::client_frames::SUBJECT.exercise)(input);
});
