#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    (myriad_fuzz::rules::SUBJECT.exercise)(input);
});
