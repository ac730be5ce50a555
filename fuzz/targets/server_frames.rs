#![no_main]

libfuzzer_sys::fuzz_target!(
    |input: &[u8]| _ = (myriad_fuzz::server_frames::SUBJECT.exercise)(input)
);
