package a2;

import java.io.*;
import java.nio.file.*;
import java.util.*;

// Copy this file beside your class, and debug its main.
public class Repro {
    public static void main(String[] arguments) throws Exception {
        System.out.println(new A2_Q2().change(new int[]{1, 3, 4}));
    }
}
