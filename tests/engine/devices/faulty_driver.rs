//! A Vulkan driver that is lavapipe until it is told to fail. `faults.rs` builds this file as a library.
//!
//! A file in the working folder that is named after a call makes that call fail with the code in it: once,
//! or for good if the file is read-only.
#![allow(unsafe_code, non_snake_case, reason = "it is a C interface")]

use std::ffi::{CStr, c_char, c_int, c_void};
use std::mem::transmute;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

type LookUp = extern "C" fn(usize, *const c_char) -> usize;
/// Each of the calls has at most six arguments, and all are whole numbers or pointers.
type Call = extern "C" fn(usize, usize, usize, usize, usize, usize) -> i32;

const CALLS: [(&str, Call); 5] = [
    ("vkQueueSubmit", call::<0>),
    ("vkAcquireNextImageKHR", call::<1>),
    ("vkQueuePresentKHR", call::<2>),
    ("vkCreateDevice", call::<3>),
    ("vkCreateSwapchainKHR", call::<4>),
];
static REAL_CALLS: [AtomicUsize; 5] = [const { AtomicUsize::new(0) }; 5];
static REAL_DEVICE_LOOK_UP: AtomicUsize = AtomicUsize::new(0);

unsafe extern "C" {
    fn dlopen(file: *const c_char, flags: c_int) -> *mut c_void;
    fn dlsym(library: *mut c_void, name: *const c_char) -> usize;
}

fn lavapipe(name: &CStr) -> usize {
    const LAZILY: c_int = 1;
    unsafe { dlsym(dlopen(c"libvulkan_lvp.so".as_ptr(), LAZILY), name.as_ptr()) }
}

extern "C" fn call<const AT: usize>(a: usize, b: usize, c: usize, d: usize, e: usize, f: usize) -> i32 {
    let name = CALLS[AT].0;
    let is_lasting = || std::fs::metadata(name).is_ok_and(|file| file.permissions().readonly());
    match std::fs::read_to_string(name).ok().and_then(|code| code.parse().ok()) {
        Some(code) if is_lasting() || std::fs::remove_file(name).is_ok() => code,
        _ => unsafe { transmute::<usize, Call>(REAL_CALLS[AT].load(Relaxed))(a, b, c, d, e, f) },
    }
}

fn look_up(real: usize, handle: usize, name: *const c_char) -> usize {
    let found = unsafe { transmute::<usize, LookUp>(real)(handle, name) };
    let name = unsafe { CStr::from_ptr(name) }.to_string_lossy();
    let (slot, stand_in) = match CALLS.iter().position(|call| call.0 == name) {
        _ if found == 0 => return 0,
        Some(at) => (&REAL_CALLS[at], CALLS[at].1 as usize),
        None if name == "vkGetDeviceProcAddr" => (&REAL_DEVICE_LOOK_UP, device_look_up as LookUp as usize),
        None => return found,
    };
    slot.store(found, Relaxed);
    stand_in
}

extern "C" fn device_look_up(device: usize, name: *const c_char) -> usize {
    look_up(REAL_DEVICE_LOOK_UP.load(Relaxed), device, name)
}

#[unsafe(no_mangle)]
extern "C" fn vk_icdGetInstanceProcAddr(instance: usize, name: *const c_char) -> usize {
    look_up(lavapipe(c"vk_icdGetInstanceProcAddr"), instance, name)
}

#[unsafe(no_mangle)]
extern "C" fn vk_icdNegotiateLoaderICDInterfaceVersion(version: usize) -> i32 {
    let real = lavapipe(c"vk_icdNegotiateLoaderICDInterfaceVersion");
    unsafe { transmute::<usize, extern "C" fn(usize) -> i32>(real)(version) }
}
