
    /**
     * A new object of the course's class, in its package or in none, with the values added.
     * More than `inOrder` values are shuffled: the course's tree is not balanced, and
     * building it from sorted values would be slow through no fault of yours.
     */
    static Object filled(String name, List<String> values, int inOrder) throws Throwable {
        Class<?> type;
        try {
            type = Class.forName("comp2402w22a3." + name);
        } catch (ClassNotFoundException notInPackage) {
            type = Class.forName(name);
        }
        Object made;
        try {
            java.lang.reflect.Constructor<?> plain = type.getDeclaredConstructor();
            plain.setAccessible(true);
            made = plain.newInstance();
        } catch (NoSuchMethodException needsElementType) {
            made = type.getConstructor(Class.class).newInstance(Integer.class);
        }
        if (values.size() > inOrder) Collections.shuffle(values, new Random(1));
        java.lang.reflect.Method add = method(made, "add");
        for (int value : integers(values)) add.invoke(made, value);
        return made;
    }

    /** The public method of this name that takes one value. */
    static java.lang.reflect.Method method(Object target, String name) throws NoSuchMethodException {
        for (java.lang.reflect.Method method : target.getClass().getMethods()) {
            if (!method.getName().equals(name) || method.getParameterCount() != 1) continue;
            if (method.getParameterTypes()[0].getSimpleName().contains("Node")) continue;
            method.setAccessible(true);
            return method;
        }
        throw new NoSuchMethodException(name);
    }

    static Object call(Object target, String name, Object argument) throws Throwable {
        try {
            return method(target, name).invoke(target, argument);
        } catch (java.lang.reflect.InvocationTargetException failure) {
            throw failure.getCause();
        }
    }

    static void printAll(Object set) {
        StringBuilder text = new StringBuilder();
        if (set instanceof Iterable) for (Object value : (Iterable<?>) set) text.append(value).append('\n');
        else text.append(set).append('\n');
        System.out.print(text);
    }
